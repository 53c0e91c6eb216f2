#include "workers/minlp/solvers/spatial/search/bounding.hpp"

#include <algorithm>
#include <cmath>

// Runs the cutting-plane loop of a node: solve, separate, and solve again until the bound stalls.

namespace tourney::workers::minlp {
namespace {

/// Without an incumbent, the gap is taken to be a share of the LP's value, and never zero.
constexpr double min_assumed_gap = 1e-6;
constexpr double assumed_gap_share = 0.1;
/// A round of cuts stalls if it closes less than this share of the gap.
constexpr double min_round_gain_share = 0.02;
/// One stall in a row is tolerated for every so many rounds left, so the root persists and an
/// ordinary node branches at once.
constexpr int rounds_per_stall = 8;
/// The root's rounds end after this many in a row that each close less than a share of the gap. The
/// floor, a share of the LP's value, serves as the gap in the first rounds.
constexpr int max_root_stalls = 4;
constexpr double min_root_gain_share = 2e-3;
constexpr double root_value_floor = 1e-2;
/// A degenerate LP can take many rounds to move at all, which it gets while they are cheap.
constexpr int max_plateau_stalls = 15;
constexpr double plateau_work_allowance = 1.5e5;
/// They may take the work to a multiple of what it was, plus an allowance that lets small models
/// finish. Beyond that they go on only while each closes as much as a node's round must.
constexpr double root_cut_work_factor = 10;
constexpr double root_cut_work_allowance = 2e5;
/// Branching is judged by its last hundred nodes or so.
constexpr double branching_fading = 0.99;
/// The cuts that do not bind are dropped once they enlarge the LP by this factor. Dropping them
/// sooner lets the point return to where it has been.
constexpr double max_root_growth = 1.4;

}  // namespace

bool Bounder::propagate(Box& box, std::vector<Index> changed) {
  Interval& objective = box[problem.objective];
  if (objective.upper > incumbent.cutoff()) {
    objective.upper = incumbent.cutoff();
    changed.push_back(problem.objective);
  }
  return propagator.tighten(box, changed) && !incumbent.excludes(objective.lower);
}

bool Bounder::try_change(Box& box, BoundChange change) {
  throw_if_stopped(stop);
  if (propagator.try_change(box, change) && !incumbent.excludes(box[problem.objective].lower))
    return true;
  propagator.undo(box);
  return false;
}

double Bounder::solve(const Box& box, double known, int iterations) {
  // A whole objective is rounded up, so its bound need only leave the cutoff behind.
  const double margin = problem.integer[problem.objective] ? 2 * integer_bound_tolerance : 0;
  double bound = relaxation.solve(box, {iterations, incumbent.cutoff() + margin});
  if (problem.integer[problem.objective]) bound = round_inwards({bound, infinity}).lower;
  bound = std::max({bound, known, box[problem.objective].lower});
  if (relaxation.has_point() && bound < incumbent.value()) incumbent.offer(relaxation.point());
  return incumbent.excludes(bound) ? infinity : bound;
}

double Bounder::gap_above(double value) const {
  return incumbent.exists() ? incumbent.value() - value
                            : min_assumed_gap + assumed_gap_share * std::abs(value);
}

double Bounder::gap_share(double from, double to) const {
  const double share = (to - from) / gap_above(from);
  return share > 0 ? std::min(1.0, share) : 0;
}

void Bounder::note_branching(double parent_bound, double child_bound, double child_work) {
  branching_.blend({gap_share(parent_bound, child_bound), child_work}, branching_fading);
}

bool Bounder::cut_once(const Box& box, double& bound, std::optional<CutFamilies::Scope> scope) {
  if (bound == infinity || !relaxation.has_point() || stop) return false;
  const double before = relaxation.point()[problem.objective];
  try {
    const std::size_t added = scope ? families_.separate(box, *scope) : 0;
    const bool cut_off = relaxation.separate(box) + added > 0;
    const double work_before = work();
    if (cut_off) bound = solve(box, bound);
    const double after = bound == infinity ? bound : relaxation.point()[problem.objective];
    if (scope) families_.credit({gap_share(before, after), work() - work_before}, branching_);
    return cut_off;
  } catch (const Interrupted&) {
    // The rounds so far have a bound to report.
    return false;
  }
}

double Bounder::cut(const Box& box, double known, int rounds, Cuts cuts) {
  const auto scope = cuts == Cuts::all ? std::optional(CutFamilies::Scope::node) : std::nullopt;
  for (int stalls = 0; rounds > 0; --rounds) {
    const double before = relaxation.point()[problem.objective];
    if (!cut_once(box, known, scope)) break;
    const double gain = relaxation.point()[problem.objective] - before;
    stalls = gain > min_round_gain_share * gap_above(before) ? 0 : stalls + 1;
    if (stalls > rounds / rounds_per_stall && std::isfinite(known)) break;
  }
  return known;
}

double Bounder::cut_root(const Box& box, double known, int rounds, const RootVisitor& visit) {
  const double work_limit = root_cut_work_factor * work() + root_cut_work_allowance;
  const double first = relaxation.point()[problem.objective];
  const WarmStart uncut = relaxation.warm_start();
  for (int round = 1, stalls = 0; round <= rounds; ++round) {
    const double before = relaxation.point()[problem.objective];
    if (!cut_once(box, known, CutFamilies::Scope::root) || known == infinity) break;
    // A poor incumbent would make any gain look small, so the gain so far limits the gap.
    const double gain = relaxation.point()[problem.objective] - before;
    const double gap =
        std::min(gap_above(before), before - first + root_value_floor * (1 + std::abs(before)));
    const bool overdue = work() >= work_limit;
    stalls = gain > (overdue ? min_round_gain_share : min_root_gain_share) * gap ? 0 : stalls + 1;
    const bool on_plateau =
        before + gain - first <= min_root_gain_share * gap && work() < plateau_work_allowance;
    if (stalls >= (overdue      ? 1
                   : on_plateau ? max_plateau_stalls
                                : max_root_stalls) ||
        !relaxation.has_point())
      break;
    const WarmStart binding = relaxation.warm_start();
    const WarmStart all = relaxation.snapshot();
    const bool crowded = static_cast<double>(all.basis.size()) >
                         max_root_growth * static_cast<double>(binding.basis.size());
    if (!visit(known, binding) && !crowded) continue;
    relaxation.load(box, crowded ? binding : all);
    known = solve(box, known);
  }
  // Cuts that have gained nothing would only slow every node down.
  if (std::isfinite(known) && relaxation.has_point() && !stop &&
      relaxation.point()[problem.objective] - first <=
          min_root_gain_share * root_value_floor * gap_above(first)) {
    relaxation.load(box, uncut);
    known = solve(box, known);
  }
  return known;
}

std::vector<Index> Bounder::use_reduced_costs(const DualCertificate& certificate, Box& box) const {
  std::vector<Index> changed;
  tighten_by_reduced_costs(
      certificate, add_up(incumbent.cutoff(), -problem.definitions[problem.objective].constant),
      problem.integer, box, changed);
  return changed;
}

}  // namespace tourney::workers::minlp
