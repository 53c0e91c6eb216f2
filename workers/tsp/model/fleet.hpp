#pragma once

#include <vector>

#include "results/record/instance.hpp"
#include "results/record/judgement.hpp"
#include "workers/tsp/model/cities.hpp"

// The multiple travelling salesmen problem: its settings, its solutions and their check.

namespace tourney::workers::tsp {

/// Each salesman has one tour, which starts at its depot.
using Routes = std::vector<Tour>;

/// Describes several salesmen. Each visits at least one city and returns to the depot it left.
/// Together they visit each customer once; a customer is a city that is not a depot.
struct Fleet {
  /// Each salesman has an entry, so a depot may appear several times.
  std::vector<City> depots;
  /// It is true if the longest tour counts, and not the total.
  bool longest = false;

  /// Returns the cities to visit, in ascending order.
  [[nodiscard]] std::vector<City> customers(const Cities& cities) const;
  [[nodiscard]] Length cost(const Cities& cities, const Routes& routes) const;
};

/// Reads the settings `salesmen`, `depots` and `objective`. Salesmen take the depots in turn; by
/// default there is one for each. Throws InputError if the settings do not fit the cities.
Fleet make_fleet(const ProblemSettings& settings, const Cities& cities);

/// Returns the routes end to end, with the cities counted from 1.
std::vector<double> to_numbers(const Routes& routes);

/// Cuts valid city numbers into routes: each depot starts one, unless it only closes the last.
Routes split_routes(const Fleet& fleet, const std::vector<double>& numbers);

/// Checks that `numbers` are a solution for the fleet, and measures it. If they are, it rewrites
/// them as `to_numbers` would give them.
Check verify_routes(const Cities& cities, const Fleet& fleet, std::vector<double>& numbers);

}  // namespace tourney::workers::tsp
