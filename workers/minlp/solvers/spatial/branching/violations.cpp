#include "workers/minlp/solvers/spatial/branching/violations.hpp"

#include <cmath>

namespace tourney::workers::minlp {
namespace {

/// The sides from which auxiliaries are to blame for what the point violates.
Locks blame(const Reformulation& problem, const Point& point, const Box& box) {
  Point truth = point;
  problem.complete(truth);
  Locks locks(problem.size());
  if (!(truth[problem.objective] <= point[problem.objective])) {
    locks.add(problem.objective, Side::below);
  }
  for (const Restriction& restriction : problem.restrictions) {
    const double value = truth[restriction.variable];
    if (restriction.implied || restriction.pressed.excess(value) <= 1e-8) continue;
    if (!(value <= restriction.pressed.upper)) locks.add(restriction.variable, Side::below);
    if (!(value >= restriction.pressed.lower)) locks.add(restriction.variable, Side::above);
  }
  locks.spread(problem, box);
  return locks;
}

}  // namespace

std::vector<Violation> faults_of(const Reformulation& problem, const Relaxation& relaxation,
                                 const Box& box) {
  const Point& point = relaxation.point();
  const Locks locks = blame(problem, point, box);
  const std::vector<double> rates = relaxation.sensitivities();
  std::vector<Violation> violations;
  for (Index auxiliary = problem.originals; auxiliary < problem.size(); ++auxiliary) {
    const Definition& definition = problem.definitions[auxiliary];
    if (!definition.nonlinear() || !locks.any(auxiliary)) continue;
    const double error = definition.value(point) - point[auxiliary];
    if (!std::isfinite(error)) {
      violations.push_back({auxiliary, 1, rates[auxiliary], false});
      continue;
    }
    const Side side = error > 0 ? Side::below : Side::above;
    if (!locks.has(auxiliary, side) ||
        std::abs(error) <= 1e-10 * (1 + std::abs(point[auxiliary]))) {
      continue;
    }
    const double steepness =
        std::hypot(definition.partial(0, point),
                   definition.terms.size() > 1 ? definition.partial(1, point) : 0);
    violations.push_back({auxiliary, std::abs(error) / (1 + std::fmin(steepness, 1e6)),
                          std::abs(error) * rates[auxiliary],
                          relaxation.is_convex(auxiliary, side, box)});
  }
  return violations;
}

}  // namespace tourney::workers::minlp
