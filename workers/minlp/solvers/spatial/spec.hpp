#pragma once

#include "workers/problem/problem.hpp"

namespace tourney::workers::minlp {

/// Returns the name, options and explanation of the solver `spatial`, but not its `solve`. The
/// search links COIN-OR, so it lives in tourney-coin; see search/spatial.hpp.
BuiltinSolver spatial_description();

}  // namespace tourney::workers::minlp
