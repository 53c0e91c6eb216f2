#pragma once

#include "workers/tsp/family.hpp"
#include "workers/tsp/search/schedule.hpp"

namespace tourney::tsp {

/// Each round takes a few strings of cities out of the routes near one city, and puts each city
/// back where it costs least. Returns the best routes seen.
Routes ruin_and_recreate(const Cities& cities, const Fleet& fleet, Routes routes, Schedule schedule,
                         std::uint64_t seed, const Improved& improved = {});

}  // namespace tourney::tsp
