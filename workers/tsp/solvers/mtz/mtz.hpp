#pragma once

#include "workers/problem/problem.hpp"

namespace tourney::workers::tsp {

BuiltinSolver mtz_solver();

}  // namespace tourney::workers::tsp
