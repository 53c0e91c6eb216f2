#pragma once

#include <exception>
#include <string_view>

// Standard error, which messages share with the progress bar.

namespace tourney::base {

/// Whether a person is watching. Under mpirun, that is whether mpirun itself writes to a terminal.
bool on_terminal();

/// Prints a line, above the progress bar if there is one.
void notify(std::string_view message);

/// Replaces the progress bar; an empty one removes it.
void show_bar(std::string_view bar);

/// Prints the error, and returns the exit status for it.
int report_error(const std::exception& error);

}  // namespace tourney::base
