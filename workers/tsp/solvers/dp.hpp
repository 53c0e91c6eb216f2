#pragma once

#include "workers/problem/problem.hpp"

namespace tourney::workers::tsp {

BuiltinSolver dp_solver();

}  // namespace tourney::workers::tsp
