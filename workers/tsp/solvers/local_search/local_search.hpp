#pragma once

#include "workers/tsp/problem_type.hpp"
#include "workers/tsp/solvers/local_search/schedule.hpp"

// Local search that improves a given tour, or given routes.

namespace tourney::workers::tsp {

/// Runs iterated 3-opt, and returns the best tour seen, from the same first city.
Tour improve_tour(const Cities& cities, Tour tour, Schedule schedule, std::uint64_t seed,
                  const Improved& improved = {});

/// Improves `routes` by iterated 3-opt for one salesman, or by ruin and recreate for a fleet. It
/// ends after its rounds or just before the time limit, and reports its incumbents to `context`.
Routes search_locally(const Problem& problem, Routes routes, int rounds_per_city,
                      SolveContext& context);

}  // namespace tourney::workers::tsp
