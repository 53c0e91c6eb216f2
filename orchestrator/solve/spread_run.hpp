#pragma once

#include <optional>

#include "orchestrator/namespace.hpp"
#include "workers/run/run_task.hpp"

// A spread run is one run that all the ranks of an MPI job work on together.

namespace tourney::orchestrator {

/// Does one run of a built-in solver inside all the ranks of an MPI job, which must each call this.
/// Rank 0 gets the run, verified and judged. No supervisor watches it: the solver keeps its own
/// limits.
std::optional<FinishedRun> perform_spread_run(RunTask task, const std::string& builtin);

}  // namespace tourney::orchestrator
