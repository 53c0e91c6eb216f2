#pragma once

#include <vector>

#include "results/record/instance.hpp"
#include "results/record/judgement.hpp"
#include "workers/tsp/model/cities.hpp"

namespace tourney::workers::tsp {

/// A tour for each salesman, each starting at its depot.
using Routes = std::vector<Tour>;

/// Several salesmen. Each visits at least one city and returns to the depot it left, and together
/// they visit every city that is no depot once.
struct Fleet {
  /// Of each salesman.
  std::vector<City> depots;
  /// Whether the longest tour counts, and not the total.
  bool longest = false;

  /// The cities to visit, in ascending order.
  [[nodiscard]] std::vector<City> customers(const Cities& cities) const;
  [[nodiscard]] Length cost(const Cities& cities, const Routes& routes) const;
};

/// From `salesmen`, `depots` and `objective`. Salesmen take the depots in turn; by default there is
/// one for each. Throws InputError if the settings do not fit the cities.
Fleet make_fleet(const ProblemSettings& settings, const Cities& cities);

/// The routes end to end, counted from 1.
std::vector<double> to_numbers(const Routes& routes);

/// Cuts valid city numbers into routes: each depot starts one, unless it only closes the last.
Routes split_routes(const Fleet& fleet, const std::vector<double>& numbers);

/// Leaves `numbers` as `to_numbers` would give them.
Check verify_routes(const Cities& cities, const Fleet& fleet, std::vector<double>& numbers);

}  // namespace tourney::workers::tsp
