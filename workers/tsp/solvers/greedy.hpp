#pragma once

#include "workers/problem/problem.hpp"
#include "workers/tsp/model/city_index.hpp"
#include "workers/tsp/model/fleet.hpp"

// The nearest-neighbour heuristic, which always goes to the nearest unvisited city. It is a solver
// itself, the base policy of rollout, and the source of other solvers' first solutions.

namespace tourney::workers::tsp {

/// Extends `tour`, which holds at least its first city, by always going to the nearest unvisited
/// city. `unvisited` must hold every city that `tour` lacks, and may hold the others too.
Tour complete_greedily(Tour tour, CityIndex unvisited);

/// Builds the routes of a fleet by the rules of GrowingRoutes.
Routes greedy_routes(const Cities& cities, const Fleet& fleet);

/// Declares the option `start`, which several solvers share.
OptionSpec start_option();
/// Returns the city that `start` names. Throws Unsupported if the instance has no such city, or if
/// it has depots and `start` is not at its default.
City start_city(const Problem& problem, const SolveContext& context);

/// Returns the greedy tour from the option `start`, or the greedy routes from the depots.
Routes greedy_solution(const Problem& problem, const SolveContext& context);

}  // namespace tourney::workers::tsp
