#include <algorithm>
#include <limits>
#include <utility>

#include "workers/tsp/bounds/lower_bounds.hpp"

// The assignment relaxation: every city gets one successor, and subtours are allowed. It is solved
// by shortest augmenting paths, as in the method of Jonker and Volgenant (1987). Each city in turn
// gets a successor, by Dijkstra's method on distances reduced by the successors' prices.

namespace tourney::workers::tsp {

Length assignment_bound(const Cities& cities) {
  const int size = cities.size();
  // This stands for infinity, and leaves room for sums.
  constexpr std::int64_t far = std::numeric_limits<std::int64_t>::max() / 4;
  constexpr City nobody = -1;
  std::vector<std::int64_t> price(size);
  std::vector<City> predecessor(size, nobody);
  std::vector<City> successor(size, nobody);
  for (City start = 0; start < size; ++start) {
    std::vector<std::int64_t> reach(size, far);
    std::vector<City> reached_from(size, nobody);
    std::vector<char> settled(size);
    City end = nobody;
    std::int64_t level = 0;
    for (City from = start; from != nobody; from = predecessor[end]) {
      const std::int64_t reach_of_from =
          from == start ? 0 : level - cities.distance(from, end) + price[end];
      level = far;
      for (City to = 0; to < size; ++to) {
        if (settled[to] != 0) continue;
        if (const std::int64_t way = reach_of_from + cities.distance(from, to) - price[to];
            to != from && way < reach[to]) {
          reach[to] = way;
          reached_from[to] = from;
        }
        if (reach[to] < level || (reach[to] == level && predecessor[to] == nobody)) {
          level = reach[end = to];
        }
      }
      settled[end] = 1;
    }
    for (City to = 0; to < size; ++to) {
      if (settled[to] != 0) price[to] += reach[to] - level;
    }
    while (end != nobody) {
      predecessor[end] = reached_from[end];
      end = std::exchange(successor[reached_from[end]], end);
    }
  }
  Length bound;
  for (City from = 0; from < size; ++from) bound += cities.distance(from, successor[from]);
  return bound;
}

}  // namespace tourney::workers::tsp
