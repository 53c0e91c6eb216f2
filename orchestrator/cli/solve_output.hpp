#pragma once

#include "orchestrator/cli/commands.hpp"
#include "results/record/results.hpp"
#include "workers/problem/catalogue.hpp"
#include "workers/run/worker_context.hpp"

namespace tourney::orchestrator {

/// Throws InputError if `file` holds anything but a solution of this family's kind.
void require_solution_replaceable(const std::filesystem::path& file,
                                  const ProblemTypeSpec& problem_type);

/// Prints the one run of `results` as audited, with its solution, and writes that where asked.
void report_solve(const Results& results, std::vector<double> solution, const SolveOptions& options,
                  const ProblemTypeSpec& problem_type, WorkerContext& context);

}  // namespace tourney::orchestrator
