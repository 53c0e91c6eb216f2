#pragma once

#include "orchestrator/campaign/solver_recipe.hpp"
#include "orchestrator/solve/solve_options.hpp"

// A results file holds its solvers' commands, and it may be a stranger's. This file decides what
// may be run on the strength of one.

namespace tourney::orchestrator {

/// Returns what to run for a solver that a results file describes. That is the first of these that
/// applies: a built-in solver; the solver of that name in the user's campaign file; with --trust,
/// the stored command; a shipped definition with harmless options. Otherwise it throws InputError,
/// which shows the command.
SolverRecipe trusted_recipe(const SolverRecipe& stored, const SolveOptions& options,
                            const Catalogue& catalogue);

}  // namespace tourney::orchestrator
