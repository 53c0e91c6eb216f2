#pragma once

#include <span>
#include <string>

namespace tourney {

/// Runs a built-in solver as any other program would run: it prints its incumbents, and leaves its
/// solution in a file. The arguments are SOLVER INSTANCE SOLUTION, then NAME=VALUE for `time`,
/// `gap`, `absolute_gap`, `memory`, `threads`, `seed` and each of the solver's options.
void run_builtin(std::span<const std::string> arguments);

}  // namespace tourney
