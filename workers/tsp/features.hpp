#pragma once

#include <string>
#include <vector>

#include "workers/tsp/model/fleet.hpp"

namespace tourney::workers::tsp {

std::vector<std::string> feature_names();

/// In the order of the names. Only `distance_mean` depends on the unit of distance.
std::vector<double> features(const Cities& cities, const Fleet* fleet = nullptr);

}  // namespace tourney::workers::tsp
