#pragma once

#include <exception>
#include <string_view>

// Messages and the progress bar share standard error. Both go through these functions, so that
// neither garbles the other.

namespace tourney::base {

/// Returns whether standard error is a terminal. Under mpirun it is always a pipe, so there the
/// question is whether mpirun itself writes to a terminal.
bool on_terminal();

/// Prints a line, above the progress bar if there is one.
void notify(std::string_view message);

/// Replaces the progress bar. An empty `bar` removes it.
void show_bar(std::string_view bar);

/// Prints the error and returns the exit status for it: 2 for an InputError, and otherwise 1.
int report_error(const std::exception& error);

}  // namespace tourney::base
