#pragma once

#include "workers/family/problem.hpp"
#include "workers/tsp/cities.hpp"

namespace tourney::tsp {

ProblemFamily family();

/// The instance behind a problem of this family.
const Cities& cities_of(const Problem& problem);

/// The trait of an instance with a FIXED_EDGES_SECTION.
inline constexpr const char* fixed_edges_trait = "fixed-edges";

}  // namespace tourney::tsp
