#pragma once

#include <iosfwd>

#include "base/tables/table.hpp"

namespace tourney::base {

/// A tabular with the rules of the booktabs package. No text in it is taken for a command.
void print_latex(std::ostream& out, const Table& table);

}  // namespace tourney::base
