#pragma once

#include "orchestrator/campaign/solver_recipe.hpp"
#include "orchestrator/solve/solve_options.hpp"

namespace tourney::orchestrator {

/// What to run for a solver that a results file describes, since the file may be a stranger's: the
/// solver of that name in the user's campaign file, a built-in one, a shipped definition with
/// harmless options, or with --trust whatever it is. Otherwise throws InputError with the command.
SolverRecipe trusted_recipe(const SolverRecipe& stored, const SolveOptions& options,
                            const Catalogue& catalogue);

}  // namespace tourney::orchestrator
