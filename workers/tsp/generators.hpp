#pragma once

#include <vector>

#include "workers/family/problem.hpp"

namespace tourney::tsp {

std::vector<Generator> generators();

}  // namespace tourney::tsp
