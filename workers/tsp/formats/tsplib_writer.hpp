#pragma once

#include <string>

#include "workers/tsp/model/cities.hpp"

// Rewrites an instance for external solvers that read only standard TSPLIB files.

namespace tourney::workers::tsp {

/// Up to this size a metric that TSPLIB lacks is written as a matrix, which then takes at most
/// 20 MB. Beyond it, the metric keeps the name that Concorde or LKH gave it.
inline constexpr int max_cities_as_matrix = 2000;

/// Returns the instance in TSPLIB's own format, with the same distances and order of cities.
std::string format_tsplib(const Cities& cities);

}  // namespace tourney::workers::tsp
