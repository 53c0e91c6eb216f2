#pragma once

#include <functional>
#include <span>
#include <string>

#include "workers/problem/problem.hpp"

namespace tourney::workers {

/// Runs a built-in solver as any other program would run: it prints its incumbents, and leaves its
/// solution in a file. The arguments are SOLVER INSTANCE SOLUTION, then NAME=VALUE for `time`,
/// `gap`, `absolute_gap`, `memory`, `threads`, `seed` and each of the solver's options.
/// The family's settings are among them too. `hosted` are the solvers that only this program has.
void run_builtin(std::span<const std::string> arguments,
                 const std::vector<BuiltinSolver>& hosted = {});

/// Raised at the time limit, which starts now, and on SIGINT.
const std::atomic<bool>& stop_at(Seconds limit);

/// Throws InputError if the family has none of that name.
const BuiltinSolver& find_builtin(const ProblemType& problem_type, const std::string& name,
                                  const std::vector<BuiltinSolver>& hosted = {});

/// What `main` returns: 0, or after printing the error that `work` throws, 2 for bad input and
/// else 1.
int exit_status_of(const std::function<void()>& work);

}  // namespace tourney::workers
