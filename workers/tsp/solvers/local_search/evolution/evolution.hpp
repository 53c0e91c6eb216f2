#pragma once

#include "workers/tsp/problem_type.hpp"
#include "workers/tsp/solvers/local_search/schedule.hpp"
#include "workers/tsp/solvers/team.hpp"

// The search for one salesman on a symmetric instance.

namespace tourney::workers::tsp {

/// This is what a search may spend, if time allows.
struct Allowance {
  int tours;
  /// The best tour then gets so many kicks.
  std::int64_t kicks;
  /// It gets so many instead if there is no time or room for a population.
  std::int64_t kicks_alone;
};

/// Evolves a population of tours, and improves the best by iterated 3-opt. It returns a tour from
/// the same first city as `tour`, and no longer. The instance must be symmetric, with at least
/// eight cities. `improved` is called from one thread at a time, with lengths that need not fall,
/// and none of which is below that of the result.
Tour evolve_tour(const Cities& cities, Tour tour, const Allowance& allowance,
                 const Schedule& schedule, Team& team, std::uint64_t seed,
                 const Improved& improved);

}  // namespace tourney::workers::tsp
