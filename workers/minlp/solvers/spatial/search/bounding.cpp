#include "workers/minlp/solvers/spatial/search/bounding.hpp"

#include <algorithm>
#include <cmath>

namespace tourney::workers::minlp {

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
  if (problem.integer[problem.objective]) bound = whole({bound, infinity}).lower;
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
    const double gap =
        incumbent.exists() ? incumbent.value() - before : 1e-6 + 0.1 * std::abs(before);
    stalls = after - before > 0.02 * gap ? 0 : stalls + 1;
    if (stalls > rounds / 8 && std::isfinite(known)) break;
  }
  return known;
}

std::vector<Index> Bounder::use_reduced_costs(Box& box) const {
  std::vector<Index> changed;
  tighten_by_reduced_costs(
      relaxation.program().proof(),
      add_up(incumbent.cutoff(), -problem.definitions[problem.objective].constant), problem.integer,
      box, changed);
  return changed;
}

}  // namespace tourney::workers::minlp
