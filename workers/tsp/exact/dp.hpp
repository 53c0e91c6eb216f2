#pragma once

#include "workers/family/problem.hpp"

namespace tourney::tsp {

BuiltinSolver dp_solver();

}  // namespace tourney::tsp
