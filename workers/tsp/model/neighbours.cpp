#include "workers/tsp/model/neighbours.hpp"

#include <algorithm>

namespace tourney::workers::tsp {

Neighbours::Neighbours(const Cities& cities, const CityIndex& all, std::size_t nearest,
                       std::size_t per_quadrant, const std::function<bool()>& give_up) {
  std::vector<std::pair<Distance, City>> found;
  for (City from = 0; from < cities.size() && !(give_up && give_up()); ++from) {
    found.clear();
    for (int quadrant = -1; quadrant < 4; ++quadrant) {
      for (const City to : all.nearest(from, quadrant < 0 ? nearest : per_quadrant, quadrant)) {
        found.emplace_back(cities.distance(from, to), to);
      }
    }
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    for (const auto& [distance, to] : found) entries_.push_back({to, distance});
    first_.push_back(entries_.size());
  }
  first_.resize(cities.size() + 1, entries_.size());
}

}  // namespace tourney::workers::tsp
