#pragma once

#include "workers/tsp/problem_type.hpp"
#include "workers/tsp/solvers/local_search/evolution/linked_tour.hpp"
#include "workers/tsp/solvers/local_search/search_graph.hpp"
#include "workers/tsp/solvers/team.hpp"

// Iterated 3-opt on one tour by several threads.

namespace tourney::workers::tsp {

/// Gives `receiver` each part of `donor` that makes it shorter. Distances must be symmetric.
void take_improvements(const SearchGraph& graph, LinkedTour& receiver, const LinkedTour& donor,
                       Random& random, const Schedule& schedule);

/// Improves a tour by up to `rounds` kicks, and returns one that is no longer. Each thread kicks a
/// copy in a region of its own, so near cities should have near numbers. `improved` is called from
/// one thread only.
Tour search_regions(const SearchGraph& graph, Tour tour, std::int64_t rounds,
                    const Schedule& schedule, Team& team, Random random, const Improved& improved);

}  // namespace tourney::workers::tsp
