#pragma once

#include <functional>

#include "workers/problem/problem.hpp"
#include "workers/tsp/model/cities.hpp"
#include "workers/tsp/model/fleet.hpp"

// The TSP as a problem type, and what its solvers need to get at an instance and report on it.

namespace tourney::workers::tsp {

/// Returns the TSP's description, with its reader, solvers and generators.
ProblemType problem_type();

/// These return the parts of a problem, which must be a TSP. The fleet is null for a single
/// salesman.
const Cities& cities_of(const Problem& problem);
const Fleet* fleet_of(const Problem& problem);
/// Returns the cost as the problem's fleet counts it, or else the length of the one tour.
Length cost_of(const Problem& problem, const Routes& routes);

/// These traits mark an instance with a FIXED_EDGES_SECTION, and one with a fleet.
inline constexpr const char* fixed_edges_trait = "fixed-edges";
inline constexpr const char* salesmen_trait = "salesmen";

/// A search calls this with the length of each better solution.
using Improved = std::function<void(Length)>;

/// Returns a callback that reports each length to `context` as an incumbent.
inline Improved reporter(SolveContext& context) {
  return [&context](Length length) { context.report_incumbent(static_cast<double>(length.value)); };
}

}  // namespace tourney::workers::tsp
