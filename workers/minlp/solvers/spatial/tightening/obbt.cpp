#include "workers/minlp/solvers/spatial/tightening/obbt.hpp"

#include <algorithm>
#include <cmath>

// Optimisation-based bound tightening (OBBT) solves an LP for each bound that an envelope depends
// on. Bounds that an earlier LP's solution already reaches are skipped, which is the filtering of
// Gleixner, Berthold, Müller and Weltge (2017).

namespace tourney::workers::minlp {
namespace {

/// A bound is skipped if it can move by no more than this share of its range. The range is capped,
/// so that a gain of 1 always counts.
constexpr double min_obbt_gain_share = 1e-3;
constexpr double max_obbt_width = 1e3;
/// No single bound may take much of the budget. An unfinished LP still gives a valid bound.
constexpr int obbt_pivot_limit = 500;
/// New bounds are relaxed by this, since bounds that touch the LP's feasible set make it
/// degenerate.
constexpr double obbt_margin = 1e-8;

/// Returns each bound as a cost: its variable times 1 for the lower bound or -1 for the upper. The
/// bounds that most envelopes depend on come last.
std::vector<Term> bounds_worth_optimising(const Bounder& bounder, const Box& box) {
  const Reformulation& problem = bounder.problem;
  std::vector<int> uses(problem.size());
  for (const Index auxiliary : bounder.relaxation.nonconvex(box)) {
    const Definition& definition = problem.definitions[auxiliary];
    for (const Term& operand : definition.terms) ++uses[operand.variable];
    if (definition.operation == Operation::quotient) ++uses[auxiliary];
  }
  std::vector<Term> wanted;
  for (Index variable = problem.size(); variable-- > 0;) {
    const bool binary = problem.integer[variable] && box[variable].width() <= 1;
    if (uses[variable] == 0 || binary || box[variable].fixed()) continue;
    wanted.insert(wanted.end(), {{variable, 1}, {variable, -1}});
  }
  std::ranges::stable_sort(wanted, {}, [&](const Term& end) { return uses[end.variable]; });
  return wanted;
}

bool optimise_bounds(Bounder& bounder, Box& box, double work_limit) {
  LinearProgram& program = bounder.relaxation.program();
  std::vector<Term> wanted = bounds_worth_optimising(bounder, box);
  while (bounder.work() < work_limit && !bounder.stop) {
    // A bound that some vertex reaches cannot be moved.
    std::erase_if(wanted, [&](const Term& end) {
      const Interval range = end.coefficient * box[end.variable];
      return program.has_point() &&
             end.coefficient * program.point()[end.variable] - range.lower <
                 min_obbt_gain_share * std::min(range.width(), max_obbt_width);
    });
    if (wanted.empty()) break;
    const Term end = wanted.back();
    wanted.pop_back();
    program.set_cost({&end, 1});
    const double lowest = program.solve(box, {.pivots = obbt_pivot_limit}, LpMethod::primal);
    if (lowest == infinity) return false;
    Interval found =
        end.coefficient * Interval{lowest - obbt_margin * (1 + std::abs(lowest)), infinity};
    if (bounder.problem.integer[end.variable]) found = round_inwards(found);
    if (found.contains(box[end.variable])) continue;
    box[end.variable] = intersect(box[end.variable], found);
    if (!bounder.propagate(box, {end.variable})) return false;
  }
  return true;
}

}  // namespace

bool tighten_by_optimising(Bounder& bounder, Box& box, double work_limit) {
  LinearProgram& program = bounder.relaxation.program();
  const Definition& objective = bounder.problem.definitions[bounder.problem.objective];
  if (bounder.incumbent.exists() && !objective.terms.empty()) {
    const Interval better{-infinity, add_up(bounder.incumbent.cutoff(), -objective.constant)};
    program.add_rows(Rows{std::make_shared<Row>(Row{objective.terms, better})});
  }
  const bool open = optimise_bounds(bounder, box, work_limit);
  program.set_cost(objective.terms);
  return open;
}

}  // namespace tourney::workers::minlp
