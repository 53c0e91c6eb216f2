#pragma once

#include <optional>
#include <vector>

#include "workers/minlp/solvers/spatial/reformulation/derivatives.hpp"

namespace tourney::workers::minlp {

/// A Remainder is what is left of a problem in a box, in the model's own variables: those that can
/// move, and the constraints that can be violated. Local solvers work on it.
struct Remainder {
  std::vector<Index> inputs;
  /// The constraints' bodies come first, and the objective last.
  std::vector<Index> outputs;
  Box ranges;
  /// This tells for each variable whether it is a nonlinear function of the inputs.
  std::vector<bool> curved;
  /// There are none if nothing can move, or if they are too dense for a local solve.
  std::optional<Derivatives> derivatives;
  /// This estimates the microseconds that finding all this took.
  double work = 0;
};

Remainder remainder_in(const Reformulation& problem, Box box, const std::atomic<bool>& stop);

}  // namespace tourney::workers::minlp
