#pragma once

#include <iosfwd>

#include "results/record/learning.hpp"

namespace tourney::results {

/// Prints the part of the summary that says whether picking a solver for each instance pays.
void print_selection(std::ostream& out, const Learning& learning);

}  // namespace tourney::results
