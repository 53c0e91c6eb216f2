#pragma once

#include "workers/problem/problem.hpp"

namespace tourney::workers::minlp {

/// `spatial`, less its `solve`: the search links COIN-OR, so it lives in tourney-coin.
BuiltinSolver spatial_description();

}  // namespace tourney::workers::minlp
