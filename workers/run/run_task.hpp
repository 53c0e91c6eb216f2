#pragma once

#include <string>

#include "results/record/encoding.hpp"
#include "workers/requests/requests.hpp"
#include "workers/run/solver_definition.hpp"
#include "workers/run/worker_context.hpp"

namespace tourney::workers {

/// All that a worker needs to do one run.
struct RunTask {
  /// With its names, seed, provenance and sense.
  Run run;
  ProblemSource source;
  /// The digest that the file must still have.
  Digest content = 0;
  std::string solution_extension;
  /// The extension of the format to convert the instance to; empty if the solver reads it as it is.
  std::string conversion;
  /// The family's settings, as the instance has them or else by default.
  ProblemSettings placeholders;
  /// Why the solver cannot be given this instance; empty if it can.
  std::string refusal;
  SolverDefinition solver;
  /// With a memory limit.
  Limits limits;
  Tolerances tolerances;
};

TOURNEY_ENCODABLE(OutputRules);
TOURNEY_ENCODABLE(SolverDefinition);
TOURNEY_ENCODABLE(RunTask);

/// The task for a readable instance, with no seed or provenance yet.
RunTask make_run_task(const Instance& instance, const ProblemTypeSpec& problem_type,
                      const SolverDefinition& solver, const Limits& limits,
                      const Tolerances& tolerances);

/// Runs the solver in a private folder, checks what it returns and judges it. Whatever the solver
/// does is a result. What is no fault of the solver's is an exception, and leaves the run to be
/// done again: Abandoned, a full disk, a changed instance or solver, a program that cannot start.
FinishedRun perform_run(const RunTask& task, WorkerContext& context);

}  // namespace tourney::workers
