// The list of the TSP solvers that are built into tourney.
#pragma once

#include <vector>

#include "workers/problem/problem.hpp"

namespace tourney::workers::tsp {

/// Returns the built-in solvers, in the order in which they are shown to users.
std::vector<BuiltinSolver> builtin_solvers();

}  // namespace tourney::workers::tsp
