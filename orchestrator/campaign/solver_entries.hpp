#pragma once

#include <vector>

#include "orchestrator/campaign/solver_resolution.hpp"

namespace tourney::orchestrator {

inline constexpr std::size_t max_solvers = 10'000;

/// The `solvers` of a campaign file, with one solver for each combination of listed options.
std::vector<Solver> read_solver_entries(const YamlNode& entries, const Catalogue& catalogue);

/// The same solvers, whether or not their programs are there.
std::vector<SolverRecipe> read_solver_recipes(const YamlNode& entries, const Catalogue& catalogue);

}  // namespace tourney::orchestrator
