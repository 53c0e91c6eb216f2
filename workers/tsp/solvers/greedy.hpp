#pragma once

#include "workers/problem/problem.hpp"
#include "workers/tsp/model/city_index.hpp"
#include "workers/tsp/model/fleet.hpp"

namespace tourney::workers::tsp {

/// Extends `tour`, which holds at least its first city, by always going to the nearest unvisited
/// city. `unvisited` holds at least those.
Tour complete_greedily(Tour tour, CityIndex unvisited);

/// By the rules of GrowingRoutes.
Routes greedy_routes(const Cities& cities, const Fleet& fleet);

/// The option `start`, which several solvers share.
OptionSpec start_option();
/// Throws Unsupported if the instance has no such city, or has depots to start from.
City start_city(const Problem& problem, const SolveContext& context);

/// From the option `start`, or from the depots.
Routes greedy_solution(const Problem& problem, const SolveContext& context);

}  // namespace tourney::workers::tsp
