#pragma once

#include "workers/tsp/model/cities.hpp"

// Dual bounds on the length of a tour, which tourney computes itself and so can rely on.

namespace tourney::workers::tsp {

/// Returns the best 1-tree bound that an ascent finds. It needs symmetric distances and at least
/// three cities, and its time grows with the square of their number.
Length held_karp_bound(const Cities& cities);

/// Returns the cost of the cheapest way to give every city one arc out and one in.
Length assignment_bound(const Cities& cities);

/// Returns a length that no tour is below: the Held-Karp bound if distances are symmetric, else the
/// assignment bound, or for a very large instance a weaker one from a spanning tree.
Length lower_bound(const Cities& cities);

}  // namespace tourney::workers::tsp
