#pragma once

#include <iosfwd>

#include "base/tables/table.hpp"

// This file prints tables as LaTeX, ready to go into a paper.

namespace tourney::base {

/// Prints a `tabular` environment with the rules of the booktabs package. All text is escaped, so
/// none of it can act as a command.
void print_latex(std::ostream& out, const Table& table);

}  // namespace tourney::base
