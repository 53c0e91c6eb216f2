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

}  // namespace

bool Bounder::propagate(Box& box, std::vector<Index> changed) {
  Interval& objective = box[problem.objective];
  if (objective.upper > incumbent.cutoff()) {
    objective.upper = incumbent.cutoff();
    changed.push_back(problem.objective);
  }
  return propagator.tighten(box, changed) && !incumbent.excludes(objective.lower);
}

double Bounder::solve(const Box& box, double known, int iterations) {
  double bound = relaxation.solve(box, iterations);
  if (problem.integer[problem.objective]) bound = round_inwards({bound, infinity}).lower;
  bound = std::max({bound, known, box[problem.objective].lower});
  if (relaxation.has_point() && bound < incumbent.value()) incumbent.offer(relaxation.point());
  return incumbent.excludes(bound) ? infinity : bound;
}

double Bounder::cut(const Box& box, double known, int rounds) {
  for (int stalls = 0; rounds > 0 && known < infinity && relaxation.has_point() && !stop;
       --rounds) {
    const double before = relaxation.point()[problem.objective];
    try {
      if (relaxation.separate(box) == 0) break;
      known = solve(box, known);
    } catch (const Interrupted&) {
      // The rounds so far have a bound to report.
      break;
    }
    const double after = relaxation.point()[problem.objective];
    const double gap = incumbent.exists() ? incumbent.value() - before
                                          : min_assumed_gap + assumed_gap_share * std::abs(before);
    stalls = after - before > min_round_gain_share * gap ? 0 : stalls + 1;
    if (stalls > rounds / rounds_per_stall && std::isfinite(known)) break;
  }
  return known;
}

std::vector<Index> Bounder::use_reduced_costs(Box& box) const {
  std::vector<Index> changed;
  tighten_by_reduced_costs(
      relaxation.program().certificate(),
      add_up(incumbent.cutoff(), -problem.definitions[problem.objective].constant), problem.integer,
      box, changed);
  return changed;
}

}  // namespace tourney::workers::minlp
