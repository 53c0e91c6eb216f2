#pragma once

#include "workers/family/problem.hpp"

namespace tourney::tsp {

BuiltinSolver acs_solver();

}  // namespace tourney::tsp
