#pragma once

#include <vector>

#include "workers/tsp/model/cities.hpp"

// Minimum spanning trees, for the features and for a quick dual bound.

namespace tourney::workers::tsp {

struct Edge {
  City from = 0;
  City to = 0;
  Distance distance = 0;
};

/// Returns a minimum spanning tree. Where the two directions differ, an edge costs the cheaper one.
std::vector<Edge> spanning_tree(const Cities& cities);

}  // namespace tourney::workers::tsp
