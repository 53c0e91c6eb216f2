#pragma once

#include "workers/tsp/problem_type.hpp"
#include "workers/tsp/solvers/local_search/schedule.hpp"

namespace tourney::workers::tsp {

/// Each round takes a few strings of cities out of the routes near one city, and puts each city
/// back where it costs least. Returns the best routes seen.
Routes ruin_and_recreate(const Cities& cities, const Fleet& fleet, Routes routes, Schedule schedule,
                         std::uint64_t seed, const Improved& improved = {});

}  // namespace tourney::workers::tsp
