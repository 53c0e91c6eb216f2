#pragma once

#include "workers/minlp/solvers/spatial/reformulation/interruption.hpp"
#include "workers/minlp/solvers/spatial/relaxation/duality.hpp"

namespace tourney::workers::minlp {

/// A Combination weighs rows: each term holds the index of a row and its multiplier.
using Combination = std::vector<Term>;

/// Returns mixed-integer rounding cuts that `point` violates, the most efficacious first. They hold
/// for all points of the box and the rows whose `integer` variables are whole. They come from the
/// `tableau` combinations, which gives Gomory's cuts, and from short sums of binding rows. Any
/// combination gives a valid cut, so the tableau need not be exact.
std::vector<Inequality> mir_and_gomory_cuts(const Rows& rows, const Box& box,
                                            const std::vector<bool>& integer, const Point& point,
                                            const std::vector<Combination>& tableau,
                                            const std::atomic<bool>& stop = never_stop);

}  // namespace tourney::workers::minlp
