#pragma once

#include <string>

#include "workers/tsp/model/cities.hpp"

namespace tourney::workers::tsp {

/// Up to this size a metric that TSPLIB lacks is written as a matrix, which then takes at most
/// 20 MB. Beyond it, the metric keeps the name that Concorde or LKH gave it.
inline constexpr int max_cities_as_matrix = 2000;

/// An instance in TSPLIB's own format, with the same distances and the cities in the same order.
std::string format_tsplib(const Cities& cities);

}  // namespace tourney::workers::tsp
