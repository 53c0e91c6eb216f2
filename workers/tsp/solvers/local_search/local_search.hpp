#pragma once

#include "workers/tsp/problem_type.hpp"

// Local search that improves a given tour, or given routes.

namespace tourney::workers::tsp {

/// Improves `routes` by iterated 3-opt for one salesman, or by ruin and recreate for a fleet. It
/// uses one thread, ends after its rounds or just before the time limit, and reports its incumbents
/// to `context`.
Routes search_locally(const Problem& problem, Routes routes, int rounds_per_city,
                      SolveContext& context);

}  // namespace tourney::workers::tsp
