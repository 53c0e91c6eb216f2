#pragma once

#include "workers/minlp/solvers/spatial/search/bounding.hpp"

namespace tourney::workers::minlp {

/// Fixes the model's discrete choices in `box`, as close to `point` as propagation lets it. Returns
/// false at a dead end.
bool round_discrete(const Model& model, Bounder& bounder, Box& box, const Point& point);

/// Fixes an integer at its whole value nearest `value`, or else at the next on the other side.
/// Returns false, and leaves the box as it was, if propagation refutes both.
bool round_integer(Bounder& bounder, Box& box, Index variable, double value);

/// Returns the model's integers that `box` has not fixed, with the surest to round at `point`
/// first.
std::vector<Index> integers_to_round(const Reformulation& problem, const Box& box,
                                     const Point& point);

}  // namespace tourney::workers::minlp
