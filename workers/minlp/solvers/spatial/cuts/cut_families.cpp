#include "workers/minlp/solvers/spatial/cuts/cut_families.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <unordered_map>
#include <utility>

#include "workers/minlp/solvers/spatial/cuts/choice_bounds.hpp"
#include "workers/minlp/solvers/spatial/cuts/cliques.hpp"
#include "workers/minlp/solvers/spatial/cuts/eigenvalues.hpp"
#include "workers/minlp/solvers/spatial/cuts/implied_bounds.hpp"
#include "workers/minlp/solvers/spatial/cuts/mir_and_gomory.hpp"
#include "workers/minlp/solvers/spatial/cuts/odd_cycles.hpp"
#include "workers/minlp/solvers/spatial/cuts/perspective.hpp"
#include "workers/minlp/solvers/spatial/cuts/rlt.hpp"

// Cuts are chosen by their efficacy, which is their distance from the point, and nearly parallel
// ones are passed over (Achterberg, 2007). A round's gain is shared out among the families by the
// LP's multipliers, and a family that gains little is run ever more seldom.

namespace tourney::workers::minlp {
namespace {

/// A shallower cut is not worth a row, and the LP would hardly notice a smaller violation.
constexpr double min_cut_efficacy = 1e-5;
constexpr double min_family_cut_violation = 1e-6;
/// A cut is passed over if the cosine of its angle to a chosen one is larger.
constexpr double max_parallelism = 0.95;
/// A round adds at most a fixed number of cuts, and one for every so many columns.
constexpr std::size_t base_cuts_per_round = 50;
constexpr std::size_t columns_per_cut = 8;
/// Checking a term of a cut takes about this many microseconds, and making a row of it ten times
/// that.
constexpr double work_per_cut_term = 0.004;
constexpr double work_per_new_term = 0.04;

}  // namespace

CutFamilies::CutFamilies(const Reformulation& problem, Relaxation& relaxation,
                         const Implications& implications, const Box& root)
    : relaxation_(relaxation), graph_(problem) {
  const auto add = [&](std::unique_ptr<Separator> separator) {
    families_.push_back({std::move(separator)});
  };
  add(nullptr);
  add(std::make_unique<ImpliedBoundSeparator>(problem, implications));
  add(std::make_unique<PerspectiveSeparator>(problem, relaxation, implications, root));
  add(std::make_unique<CliqueSeparator>(problem, implications, root));
  add(std::make_unique<MirSeparator>(problem, implications));
  add(std::make_unique<OddCycleSeparator>(problem, graph_));
  add(std::make_unique<RltSeparator>(graph_, relaxation.sums(), root));
  add(std::make_unique<ChoiceBoundSeparator>(problem, implications, root));
  add(std::make_unique<EigenvalueSeparator>(problem, graph_, root));
}

void CutFamilies::consider(std::shared_ptr<const Row> row, std::size_t family) {
  double violation = row->range.lower;
  double squares = 0;
  for (const auto& [variable, coefficient] : row->terms) {
    violation -= coefficient * relaxation_.point()[variable];
    squares += coefficient * coefficient;
  }
  work_ += work_per_cut_term * static_cast<double>(row->terms.size());
  if (violation > min_family_cut_violation && violation > min_cut_efficacy * std::sqrt(squares))
    candidates_.push_back({std::move(row), family, violation, std::sqrt(squares)});
}

void CutFamilies::select(std::size_t count) {
  std::ranges::stable_sort(candidates_, std::greater<>(),
                           [](const Candidate& cut) { return cut.violation / cut.norm; });
  // This lists the chosen cuts that each variable is in, with their normalised coefficients.
  std::unordered_map<Index, std::vector<Term>> chosen_with;
  std::vector<double> cosines(count);
  std::vector<Candidate> chosen;
  for (Candidate& cut : candidates_) {
    if (chosen.size() == count || relaxation_.stop()) break;
    for (const auto& [variable, coefficient] : cut.row->terms) {
      for (const auto& [other, entry] : chosen_with[variable])
        cosines[other] += entry * coefficient / cut.norm;
    }
    bool parallel = false;
    for (const Term& term : cut.row->terms) {
      for (const Term& other : chosen_with[term.variable])
        parallel = std::exchange(cosines[other.variable], 0) > max_parallelism || parallel;
    }
    work_ += work_per_new_term * static_cast<double>(cut.row->terms.size());
    if (parallel) continue;
    for (const auto& [variable, coefficient] : cut.row->terms)
      chosen_with[variable].push_back({static_cast<Index>(chosen.size()), coefficient / cut.norm});
    chosen.push_back(std::move(cut));
  }
  candidates_ = std::move(chosen);
}

std::size_t CutFamilies::separate(const Box& box, Scope scope) {
  scope_ = scope;
  candidates_.clear();
  std::vector<Inequality> cuts;
  for (std::size_t index = 0; index < families_.size(); ++index) {
    Family& family = families_[index];
    family.work.reset();
    if (scope == Scope::node && !family.ration.due()) continue;
    const double before = work_;
    cuts.clear();
    if (family.separator) {
      work_ += family.separator->separate(relaxation_, box, cuts);
    } else {
      for (const auto& row : pool_) consider(row, index);
    }
    for (Inequality& cut : cuts) {
      work_ += work_per_new_term * static_cast<double>(cut.terms.size());
      if (auto row = row_for(std::move(cut), box))
        consider(std::make_shared<Row>(std::move(*row)), index);
    }
    family.work = work_ - before;
  }
  LinearProgram& program = relaxation_.program();
  select(base_cuts_per_round + program.columns().size() / columns_per_cut);
  first_row_ = program.rows().size();
  Rows rows;
  for (const Candidate& cut : candidates_) rows.push_back(cut.row);
  program.add_rows(std::move(rows));
  return candidates_.size();
}

void CutFamilies::credit(Yield round, Yield branching) {
  const LinearProgram& program = relaxation_.program();
  const std::span<const double> multipliers = program.multipliers();
  // These are each family's part in the gain, and its share of the cuts.
  std::vector<double> parts(families_.size());
  std::vector<double> counts(families_.size());
  double total = tiny_number;
  for (std::size_t index = 0; index < candidates_.size() && first_row_ + index < multipliers.size();
       ++index) {
    const Candidate& cut = candidates_[index];
    const double part = std::abs(multipliers[first_row_ + index]) * cut.violation;
    parts[cut.family] += part;
    total += part;
    counts[cut.family] += 1 / static_cast<double>(candidates_.size());
    const bool binds =
        program.basis()[program.columns().size() + first_row_ + index] != Hold::slack;
    if (scope_ == Scope::root && cut.family > 0 && binds) pool_.push_back(cut.row);
  }
  for (std::size_t index = 0; index < families_.size() && scope_ == Scope::node; ++index) {
    Family& family = families_[index];
    if (family.work)
      family.ration.record(
          {round.gap_share * parts[index] / total, *family.work + round.work * counts[index]},
          branching);
  }
}

}  // namespace tourney::workers::minlp
