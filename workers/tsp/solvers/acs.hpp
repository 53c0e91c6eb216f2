#pragma once

#include "workers/problem/problem.hpp"

namespace tourney::workers::tsp {

BuiltinSolver acs_solver();

}  // namespace tourney::workers::tsp
