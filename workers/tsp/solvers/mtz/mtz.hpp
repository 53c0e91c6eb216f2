#pragma once

#include "workers/problem/problem.hpp"

// The solver `mtz` in full, for the programs that link COIN-OR.

namespace tourney::workers::tsp {

/// Returns `mtz_spec()` together with its `solve`.
BuiltinSolver mtz_solver();

}  // namespace tourney::workers::tsp
