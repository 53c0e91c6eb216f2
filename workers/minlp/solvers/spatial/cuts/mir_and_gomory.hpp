#pragma once

#include "workers/minlp/solvers/spatial/reformulation/interruption.hpp"
#include "workers/minlp/solvers/spatial/relaxation/duality.hpp"

namespace tourney::workers::minlp {

/// Multipliers, each for the row at that place.
using Combination = std::vector<Term>;

/// Mixed-integer rounding cuts against `point`, the deepest first. They hold for all points of the
/// box and the rows whose `integer` variables are whole. They round the `tableau` combinations,
/// which makes Gomory's cuts, and short sums of binding rows. Any combination gives a valid cut.
std::vector<Inequality> mir_and_gomory_cuts(const Rows& rows, const Box& box,
                                            const std::vector<bool>& integer, const Point& point,
                                            const std::vector<Combination>& tableau,
                                            const std::atomic<bool>& stop = never_stop);

}  // namespace tourney::workers::minlp
