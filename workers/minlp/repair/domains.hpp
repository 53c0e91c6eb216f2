#pragma once

#include <span>
#include <vector>

#include "workers/minlp/repair/choices.hpp"

namespace tourney::workers::minlp::repair {

/// The values that a node must have for a function of it, such as a root, to be defined.
struct Domain {
  NodeId user = 0;
  NodeId operand = 0;
  Range range;
};

/// Those that `point` is outside of, and that leave the objective or a constraint undefined.
std::vector<Domain> domains_left(const Model& model, std::span<const double> point);

}  // namespace tourney::workers::minlp::repair
