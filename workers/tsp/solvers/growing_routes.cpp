#include "workers/tsp/solvers/growing_routes.hpp"

#include <algorithm>
#include <limits>
#include <optional>
#include <tuple>

namespace tourney::workers::tsp {

GrowingRoutes::GrowingRoutes(const Cities& cities, const Fleet& fleet,
                             const Surroundings& surroundings)
    : cities_(&cities),
      longest_(fleet.longest),
      lengths_(fleet.depots.size()),
      unvisited_(surroundings) {
  for (const City depot : fleet.depots) {
    routes_.push_back({depot});
    unvisited_.remove(depot);
  }
}

std::optional<std::size_t> GrowingRoutes::next_salesman() const {
  if (added_ < routes_.size()) return added_;
  if (longest_ || routes_.size() == 1) return std::ranges::min_element(lengths_) - lengths_.begin();
  return std::nullopt;
}

std::pair<City, City> GrowingRoutes::greedy_step() const {
  if (const auto salesman = next_salesman()) {
    const City from = routes_[*salesman].back();
    return {from, unvisited_.nearest(from)};
  }
  std::tuple<Distance, City, City> best{std::numeric_limits<Distance>::max(), no_city, no_city};
  for (const Tour& route : routes_) {
    const City to = unvisited_.nearest(route.back());
    best = std::min(best, {cities_->distance(route.back(), to), to, route.back()});
  }
  return {std::get<2>(best), std::get<1>(best)};
}

void GrowingRoutes::add(City city) {
  const auto to_city = [&](const Tour& route) { return cities_->distance(route.back(), city); };
  const auto chosen = next_salesman();
  const std::size_t salesman =
      chosen ? *chosen : std::ranges::min_element(routes_, {}, to_city) - routes_.begin();
  lengths_[salesman] += to_city(routes_[salesman]);
  routes_[salesman].push_back(city);
  unvisited_.remove(city);
  ++added_;
}

void GrowingRoutes::extend_greedily(std::size_t steps) {
  for (; steps > 0 && unvisited_.count() > 0; --steps) add(greedy_step().second);
}

Length GrowingRoutes::cost(bool closed) const {
  Length cost;
  for (std::size_t salesman = 0; salesman < routes_.size(); ++salesman) {
    const Tour& route = routes_[salesman];
    Length length = lengths_[salesman];
    if (closed && route.size() > 1) length += cities_->distance(route.back(), route.front());
    cost = !longest_       ? Length{cost.value + length.value}
           : salesman == 0 ? length
                           : std::max(cost, length);
  }
  return cost;
}

}  // namespace tourney::workers::tsp
