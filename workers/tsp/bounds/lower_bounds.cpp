#include "workers/tsp/bounds/lower_bounds.hpp"

#include <algorithm>

#include "workers/tsp/model/spanning_tree.hpp"

namespace tourney::workers::tsp {

Length lower_bound(const Cities& cities) {
  // The two bounds take quadratic and up to cubic time, which is too long beyond these sizes.
  constexpr int max_held_karp_cities = 20'000;
  constexpr int max_assignment_cities = 3'000;
  if (cities.size() < 3) return cities.size() == 1 ? Length{} : cities.length(Tour{0, 1});
  if (cities.size() <= (cities.symmetric() ? max_held_karp_cities : max_assignment_cities)) {
    return cities.symmetric() ? held_karp_bound(cities) : assignment_bound(cities);
  }
  // A tour is a spanning tree and one more edge.
  const std::vector<Edge> tree = spanning_tree(cities);
  Length bound{std::ranges::min(tree, {}, &Edge::distance).distance};
  for (const Edge& edge : tree) bound += edge.distance;
  return bound;
}

}  // namespace tourney::workers::tsp
