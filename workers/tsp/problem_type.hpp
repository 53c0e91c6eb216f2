#pragma once

#include <functional>

#include "workers/problem/problem.hpp"
#include "workers/tsp/model/cities.hpp"
#include "workers/tsp/model/fleet.hpp"

namespace tourney::workers::tsp {

ProblemType problem_type();

/// What is behind a problem of this family. The fleet is null for the plain problem.
const Cities& cities_of(const Problem& problem);
const Fleet* fleet_of(const Problem& problem);
/// As its fleet counts, or else the length of the one tour.
Length cost_of(const Problem& problem, const Routes& routes);

/// The traits of an instance with a FIXED_EDGES_SECTION, and of one with a fleet.
inline constexpr const char* fixed_edges_trait = "fixed-edges";
inline constexpr const char* salesmen_trait = "salesmen";

/// Told of each better solution.
using Improved = std::function<void(Length)>;

inline Improved reporter(SolveContext& context) {
  return [&context](Length length) { context.report_incumbent(static_cast<double>(length.value)); };
}

}  // namespace tourney::workers::tsp
