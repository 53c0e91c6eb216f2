#include "workers/tsp/model/neighbours.hpp"

#include <algorithm>
#include <array>

namespace tourney::workers::tsp {
namespace {

/// The quadrants are never equally full, so the search for all four takes this many more cities.
constexpr std::size_t spare_neighbours = 4;

}  // namespace

Neighbours::Neighbours(const Cities& cities, const CityIndex& all, std::size_t nearest,
                       std::size_t per_quadrant, const std::function<bool()>& give_up) {
  std::vector<std::pair<Distance, City>> found;
  for (City from = 0; from < cities.size() && !(give_up && give_up()); ++from) {
    found.clear();
    const auto list = [&](City to) { found.emplace_back(cities.distance(from, to), to); };
    // One longer search finds the nearest of most quadrants too, and is quicker than four more.
    const bool quadrants = per_quadrant > 0 && cities.has_coordinates();
    const std::vector<City> near =
        all.nearest(from, std::max(nearest, quadrants ? 4 * per_quadrant + spare_neighbours : 0));
    std::array<std::size_t, 4> counts{};
    const Point origin = quadrants ? cities.position(from) : Point{};
    for (std::size_t rank = 0; rank < near.size(); ++rank) {
      const bool wanted =
          quadrants && ++counts[quadrant_of(cities.position(near[rank]), origin)] <= per_quadrant;
      if (rank < nearest || wanted) list(near[rank]);
    }
    for (int quadrant = 0; quadrants && quadrant < 4; ++quadrant) {
      if (counts[quadrant] < per_quadrant)
        std::ranges::for_each(all.nearest(from, per_quadrant, quadrant), list);
    }
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    for (const auto& [distance, to] : found) entries_.push_back({to, distance});
    first_.push_back(entries_.size());
  }
  first_.resize(cities.size() + 1, entries_.size());
}

}  // namespace tourney::workers::tsp
