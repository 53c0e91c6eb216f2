#include "workers/minlp/solvers/spatial/branching/violations.hpp"

#include <cmath>

// Not every auxiliary that differs from its definition matters. The model is evaluated exactly at
// the relaxation's point, and only the constraints that fail there, or an objective that is worse
// than it seemed, pass their locks down to the auxiliaries that are to be branched on.

namespace tourney::workers::minlp {
namespace {

/// A restriction that is violated by no more than the LP solver's tolerance counts as satisfied.
constexpr double satisfied_tolerance = 1e-8;
/// An auxiliary this close to its definition, relatively, differs only by rounding and safety
/// margins.
constexpr double min_definition_error = 1e-10;
/// The gradient is capped, or a violation at a vertical tangent would have no distance.
constexpr double max_gradient_norm = 1e6;

/// Returns the locks that come from what the point violates when the auxiliaries are exact.
Locks violated_locks(const Reformulation& problem, const Point& point, const Box& box) {
  Point truth = point;
  problem.complete(truth);
  Locks locks(problem.size());
  if (!(truth[problem.objective] <= point[problem.objective])) {
    locks.add(problem.objective, Side::below);
  }
  for (const Restriction& restriction : problem.restrictions) {
    const double value = truth[restriction.variable];
    if (restriction.implied || restriction.locked.excess(value) <= satisfied_tolerance) continue;
    if (!(value <= restriction.locked.upper)) locks.add(restriction.variable, Side::below);
    if (!(value >= restriction.locked.lower)) locks.add(restriction.variable, Side::above);
  }
  locks.spread(problem, box);
  return locks;
}

}  // namespace

std::vector<Violation> violations_of(const Reformulation& problem, const Relaxation& relaxation,
                                     const Box& box) {
  const Point& point = relaxation.point();
  const Locks locks = violated_locks(problem, point, box);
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
        std::abs(error) <= min_definition_error * (1 + std::abs(point[auxiliary]))) {
      continue;
    }
    const double steepness =
        std::hypot(definition.partial(0, point),
                   definition.terms.size() > 1 ? definition.partial(1, point) : 0);
    violations.push_back(
        {auxiliary, std::abs(error) / (1 + std::fmin(steepness, max_gradient_norm)),
         std::abs(error) * rates[auxiliary], relaxation.is_convex(auxiliary, side, box)});
  }
  return violations;
}

}  // namespace tourney::workers::minlp
