#pragma once

#include <vector>

#include "workers/problem/problem.hpp"

// Random TSP instances.

namespace tourney::workers::tsp {

/// Returns a generator for each pattern of cities. The same size and seed give the same instance.
std::vector<Generator> generators();

}  // namespace tourney::workers::tsp
