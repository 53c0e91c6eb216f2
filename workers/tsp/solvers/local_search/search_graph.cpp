#include "workers/tsp/solvers/local_search/search_graph.hpp"

// The candidates are the nearest cities and the quadrant neighbours of Miller and Pekny (1995).

namespace tourney::workers::tsp {
namespace {

/// Short lists make the search quick, and good tours seldom need more. A very large instance has
/// time for few rounds, so its lists are shorter still.
constexpr std::size_t nearest_listed = 5;
constexpr int max_cities_with_two_per_quadrant = 20'000;

/// A matrix has no quadrants, so its lists are longer, and more so where only one move is allowed.
constexpr std::size_t nearest_listed_symmetric = 12;
constexpr std::size_t nearest_listed_asymmetric = 30;

/// While it fits the cache, a table is quicker than a square root, let alone a cosine.
constexpr int max_cities_with_matrix = 1000;

Neighbours lists_for(const Cities& cities, const CityIndex& index, const Schedule& schedule) {
  const auto late = [&] { return schedule.out_of_time(); };
  if (cities.has_coordinates()) {
    return {cities, index, nearest_listed,
            cities.size() > max_cities_with_two_per_quadrant ? 1U : 2U, late};
  }
  return {cities, index, cities.symmetric() ? nearest_listed_symmetric : nearest_listed_asymmetric,
          0, late};
}

}  // namespace

SearchGraph::SearchGraph(const Cities& cities, const Schedule& schedule)
    : cities_(cities), index_(cities), neighbours_(lists_for(cities, index_, schedule)) {
  if (!cities.has_coordinates() || cities.size() > max_cities_with_matrix) return;
  std::vector<Distance> matrix;
  for (City from = 0; from < cities.size(); ++from) {
    if (schedule.out_of_time()) return;
    for (City to = 0; to < cities.size(); ++to) matrix.push_back(cities.distance(from, to));
  }
  table_.emplace(cities.size(), std::move(matrix));
}

}  // namespace tourney::workers::tsp
