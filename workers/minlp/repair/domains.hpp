#pragma once

#include <span>
#include <vector>

#include "workers/minlp/repair/choices.hpp"

// Finds why a model is undefined at a point, so that a repair can treat the cause as a constraint.

namespace tourney::workers::minlp::repair {

/// Holds the range that an operand must lie in for its user, such as a root, to be defined.
struct Domain {
  NodeId user = 0;
  NodeId operand = 0;
  Range range;
};

/// Returns the domains that `point` is outside of, and that thereby leave the objective or a
/// constraint undefined.
std::vector<Domain> domains_left(const Model& model, std::span<const double> point);

}  // namespace tourney::workers::minlp::repair
