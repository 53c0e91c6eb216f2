#pragma once

#include "workers/minlp/solvers/spatial/reformulation/interruption.hpp"
#include "workers/minlp/solvers/spatial/reformulation/reformulation.hpp"

namespace tourney::workers::minlp {

/// Returns the bounds that the model declares. A semicontinuous variable's are widened to zero.
Box declared_box(const Model& model);

/// An Ordering says that one of the model's variables is at least as large as another.
struct Ordering {
  Index larger = 0;
  Index smaller = 0;
};

/// Gives each sub-expression an auxiliary. The result equals the model on `box`, which starts with
/// the model's variables; those that it fixes become constants. Throws Unsupported for an operator
/// that has no envelope. The orderings bind the relaxation, but not the solutions that are
/// accepted.
Reformulation reformulate(const Model& model, const Box& box,
                          const std::atomic<bool>& stop = never_stop,
                          std::span<const Ordering> orderings = {});

}  // namespace tourney::workers::minlp
