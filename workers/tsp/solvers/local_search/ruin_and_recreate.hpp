#pragma once

#include "workers/tsp/problem_type.hpp"
#include "workers/tsp/solvers/local_search/schedule.hpp"

// Local search for several salesmen.

namespace tourney::workers::tsp {

/// Improves the routes of a fleet until `schedule` ends, and returns the best routes seen.
Routes ruin_and_recreate(const Cities& cities, const Fleet& fleet, Routes routes, Schedule schedule,
                         Random random, const Improved& improved = {});

}  // namespace tourney::workers::tsp
