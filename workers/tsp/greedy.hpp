#pragma once

#include "workers/family/problem.hpp"
#include "workers/tsp/city_index.hpp"

namespace tourney::tsp {

/// Extends `tour`, which holds at least its first city, by always going to the nearest unvisited
/// city. `unvisited` holds at least those.
Tour complete_greedily(Tour tour, CityIndex unvisited);

/// The option `start`, which several solvers share.
OptionSpec start_option();
/// Throws Unsupported if the instance has no such city.
City start_city(const Cities& cities, const SolveContext& context);

BuiltinSolver greedy_solver();

}  // namespace tourney::tsp
