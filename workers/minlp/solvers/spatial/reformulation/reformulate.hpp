#pragma once

#include "workers/minlp/solvers/spatial/reformulation/interruption.hpp"
#include "workers/minlp/solvers/spatial/reformulation/reformulation.hpp"

namespace tourney::workers::minlp {

/// Returns the bounds that the model declares. A semicontinuous variable's are widened to zero.
Box declared_box(const Model& model);

/// Gives each sub-expression an auxiliary. The result equals the model on `box`, which starts with
/// the model's variables; those that it fixes become constants. Throws Unsupported for an operator
/// that has no envelope.
Reformulation reformulate(const Model& model, const Box& box,
                          const std::atomic<bool>& stop = never_stop);

}  // namespace tourney::workers::minlp
