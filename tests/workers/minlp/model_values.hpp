#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "tests/support/namespace.hpp"
#include "workers/minlp/model/model.hpp"

// Values by which the tests compare two models that should be the same problem.

namespace tourney::workers::minlp {

inline double objective_at(const Model& model, const std::vector<double>& point) {
  return model.objective.value(point, model.graph.evaluate(point));
}

/// Returns by how much each constraint holds at `point`, whichever side its constant is written on.
/// An undefined one has the slack -infinity.
inline std::vector<double> slacks_at(const Model& model, const std::vector<double>& point) {
  const std::vector<double> nodes = model.graph.evaluate(point);
  std::vector<double> slacks;
  for (const Constraint& constraint : model.constraints) {
    const double value = constraint.body.value(point, nodes);
    slacks.push_back(std::isfinite(value)
                         ? std::min(value - constraint.lower, constraint.upper - value)
                         : -infinity);
  }
  return slacks;
}

/// Returns the objective and then the sorted slacks, so the order of constraints does not matter.
inline std::vector<double> profile_at(const Model& model, const std::vector<double>& point) {
  std::vector<double> profile = slacks_at(model, point);
  std::ranges::sort(profile);
  const double objective = objective_at(model, point);
  profile.insert(profile.begin(), std::isfinite(objective) ? objective : infinity);
  return profile;
}

inline bool nearly_equal(const std::vector<double>& first, const std::vector<double>& second,
                         double tolerance) {
  return std::ranges::equal(first, second, [&](double a, double b) {
    return a == b ||
           std::abs(a - b) <= tolerance * std::max(1.0, std::min(std::abs(a), std::abs(b)));
  });
}

}  // namespace tourney::workers::minlp
