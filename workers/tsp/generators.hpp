#pragma once

#include <vector>

#include "workers/problem/problem.hpp"

namespace tourney::workers::tsp {

std::vector<Generator> generators();

}  // namespace tourney::workers::tsp
