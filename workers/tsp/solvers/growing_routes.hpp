#pragma once

#include <optional>
#include <vector>

#include "workers/tsp/model/fleet.hpp"
#include "workers/tsp/solvers/unvisited.hpp"

namespace tourney::workers::tsp {

/// Routes that grow by one city at a time. Which salesman takes it is settled by rule. One that has
/// no city yet comes first. After that, under the total, it is the one nearest to the city; under
/// the longest tour, the one that has gone least far.
class GrowingRoutes {
 public:
  GrowingRoutes(const Cities& cities, const Fleet& fleet, const Surroundings& surroundings);

  [[nodiscard]] const Routes& routes() const { return routes_; }
  [[nodiscard]] const Unvisited& unvisited() const { return unvisited_; }
  /// The city from which the nearest one is sought next, and that nearest one. Some must be left.
  [[nodiscard]] std::pair<City, City> greedy_step() const;
  void add(City city);
  /// Takes up to `steps` greedy steps.
  void extend_greedily(std::size_t steps);

  /// The total or the longest, as the fleet counts: of the routes so far, with or without their
  /// ways home.
  [[nodiscard]] Length cost(bool closed) const;

 private:
  /// Nothing if it depends on the city.
  [[nodiscard]] std::optional<std::size_t> next_salesman() const;

  const Cities* cities_;
  bool longest_;
  Routes routes_;
  std::vector<Length> lengths_;
  Unvisited unvisited_;
  std::size_t added_ = 0;
};

}  // namespace tourney::workers::tsp
