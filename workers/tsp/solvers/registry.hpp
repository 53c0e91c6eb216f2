#pragma once

#include <vector>

#include "workers/problem/problem.hpp"

// The list of the TSP solvers that are built into tourney.

namespace tourney::workers::tsp {

/// Returns the built-in solvers, in the order in which they are shown to users.
std::vector<BuiltinSolver> builtin_solvers();

}  // namespace tourney::workers::tsp
