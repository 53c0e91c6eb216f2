#pragma once

#include "workers/tsp/problem_type.hpp"
#include "workers/tsp/solvers/local_search/schedule.hpp"

namespace tourney::workers::tsp {

/// 3-opt with kicks. Returns the best tour seen, from the same first city.
Tour improve_tour(const Cities& cities, Tour tour, Schedule schedule, std::uint64_t seed,
                  const Improved& improved = {});

/// Whichever search suits the problem, for `effort` rounds for each city or until just before the
/// time limit. It reports its incumbents.
Routes search_locally(const Problem& problem, Routes routes, int effort, SolveContext& context);

}  // namespace tourney::workers::tsp
