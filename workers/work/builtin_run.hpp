#pragma once

#include <functional>
#include <span>
#include <string>

#include "workers/problem/problem.hpp"

// This file makes a built-in solver behave as an external program does, so that one supervisor, one
// parser and one verifier serve both.

namespace tourney::workers {

/// Runs a built-in solver, which prints its incumbents and dual bounds and leaves its solution in a
/// file. The arguments are SOLVER INSTANCE SOLUTION, then NAME=VALUE for `time`, `gap`,
/// `absolute_gap`, `memory`, `threads`, `seed`, the problem type's settings and each of the
/// solver's options. `hosted` lists the solvers that only this program has.
void run_builtin(std::span<const std::string> arguments,
                 const std::vector<BuiltinSolver>& hosted = {});

/// Returns a flag that is raised when `limit` has passed from now, and on SIGINT. It takes over
/// SIGINT, SIGALRM and the process's timer, so a process can call it for only one run.
const std::atomic<bool>& stop_at(Seconds limit);

/// Returns the solver of that name, looking in `hosted` first. It throws InputError if this program
/// has none for the problem type.
const BuiltinSolver& find_builtin(const ProblemType& problem_type, const std::string& name,
                                  const std::vector<BuiltinSolver>& hosted = {});

/// Does `work` and returns the status for `main` to exit with, which is 0 unless `work` throws.
/// Then it prints the error, and returns `bad_input_status` for an InputError, `host_fault_status`
/// for a std::system_error, and `breakdown_status` for anything else.
int exit_status_of(const std::function<void()>& work);

}  // namespace tourney::workers
