#include "workers/tsp/model/spanning_tree.hpp"

#include <algorithm>
#include <limits>
#include <queue>
#include <tuple>

#include "workers/tsp/model/city_index.hpp"

namespace tourney::workers::tsp {
namespace {

/// Runs Prim's method, with a scan for each city added.
std::vector<Edge> tree_from_matrix(const Cities& cities) {
  std::vector<Edge> links;
  for (City city = 1; city < cities.size(); ++city) {
    links.push_back({0, city, std::numeric_limits<Distance>::max()});
  }
  City added = 0;
  for (auto open = links.begin(); open != links.end(); ++open) {
    for (auto link = open; link != links.end(); ++link) {
      const Distance distance =
          std::min(cities.distance(added, link->to), cities.distance(link->to, added));
      if (distance < link->distance) *link = {added, link->to, distance};
    }
    std::iter_swap(open, std::ranges::min_element(open, links.end(), {}, &Edge::distance));
    added = open->to;
  }
  return links;
}

/// Runs Prim's method on a k-d tree. Each city in the tree queues the edge to its nearest city
/// outside, and looks again only when that edge leaves the queue. Among equal edges the highest
/// target comes first, as it is the least likely to have been taken already.
std::vector<Edge> tree_from_coordinates(const Cities& cities) {
  const auto later = [](const Edge& a, const Edge& b) {
    return std::tuple(a.distance, b.to, b.from) > std::tuple(b.distance, a.to, a.from);
  };
  std::priority_queue<Edge, std::vector<Edge>, decltype(later)> offers;
  CityIndex outside(cities);
  const auto offer = [&](City from) {
    const City to = outside.nearest(from);
    if (to != no_city) offers.push({from, to, cities.distance(from, to)});
  };
  outside.remove(0);
  offer(0);
  std::vector<Edge> tree;
  while (!offers.empty()) {
    const Edge edge = offers.top();
    offers.pop();
    if (outside.contains(edge.to)) {
      tree.push_back(edge);
      outside.remove(edge.to);
      offer(edge.to);
    }
    offer(edge.from);
  }
  return tree;
}

}  // namespace

std::vector<Edge> spanning_tree(const Cities& cities) {
  return cities.has_coordinates() ? tree_from_coordinates(cities) : tree_from_matrix(cities);
}

}  // namespace tourney::workers::tsp
