#pragma once

#include <vector>

#include "workers/problem/problem.hpp"

// The list of the MINLP solvers that are built into tourney.

namespace tourney::workers::minlp {

/// Returns the built-in solvers, in the order in which they are shown to users.
std::vector<BuiltinSolver> builtin_solvers();

}  // namespace tourney::workers::minlp
