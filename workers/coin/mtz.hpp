#pragma once

#include "workers/family/problem.hpp"

namespace tourney::tsp {

BuiltinSolver mtz_solver();

}  // namespace tourney::tsp
