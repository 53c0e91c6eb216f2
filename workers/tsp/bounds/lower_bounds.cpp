#include "workers/tsp/bounds/lower_bounds.hpp"

#include <algorithm>

#include "workers/tsp/model/spanning_tree.hpp"

namespace tourney::workers::tsp {

Length lower_bound(const Cities& cities) {
  if (cities.size() < 3) return cities.size() == 1 ? Length{} : cities.length(Tour{0, 1});
  if (cities.size() <= (cities.symmetric() ? 20'000 : 3'000)) {
    return cities.symmetric() ? held_karp_bound(cities) : assignment_bound(cities);
  }
  // A tour is a spanning tree and one more edge.
  const std::vector<Edge> tree = spanning_tree(cities);
  Length bound{std::ranges::min(tree, {}, &Edge::distance).distance};
  for (const Edge& edge : tree) bound += edge.distance;
  return bound;
}

}  // namespace tourney::workers::tsp
