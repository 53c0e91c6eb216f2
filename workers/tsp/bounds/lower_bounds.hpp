#pragma once

#include "workers/tsp/model/cities.hpp"

namespace tourney::workers::tsp {

/// For symmetric distances and at least three cities: the best 1-tree bound that an ascent finds.
/// Its time grows with the square of the number of cities.
Length held_karp_bound(const Cities& cities);

/// The cheapest way to give every city one arc out and one in.
Length assignment_bound(const Cities& cities);

/// No tour is shorter. It is one of those two, or for a very large instance a weaker one.
Length lower_bound(const Cities& cities);

}  // namespace tourney::workers::tsp
