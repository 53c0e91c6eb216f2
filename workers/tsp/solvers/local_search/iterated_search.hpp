#pragma once

#include "workers/tsp/problem_type.hpp"
#include "workers/tsp/solvers/local_search/three_opt.hpp"

// Iterated 3-opt, which improves one tour.

namespace tourney::workers::tsp {

/// This says which tour a search returns.
enum class Keep : std::uint8_t { best, last };

/// Kicks the tour in `region` and descends again until `schedule` ends. The tour that it returns
/// has the same first city. It calls `improved` for each tour that is the best so far.
Tour iterate_three_opt(const SearchGraph& graph, Tour tour, Region region, Keep keep,
                       Schedule schedule, Random random, const Improved& improved = {});

}  // namespace tourney::workers::tsp
