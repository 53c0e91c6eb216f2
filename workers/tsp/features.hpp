#pragma once

#include <string>
#include <vector>

#include "workers/tsp/model/fleet.hpp"

// The numbers that describe a TSP instance to a selector.

namespace tourney::workers::tsp {

std::vector<std::string> feature_names();

/// Returns the features in the order of `feature_names()`. Only `distance_mean` depends on the unit
/// of distance. `fleet` is null for a single salesman.
std::vector<double> features(const Cities& cities, const Fleet* fleet = nullptr);

}  // namespace tourney::workers::tsp
