#pragma once

#include <iosfwd>

#include "results/analysis/analysis.hpp"

namespace tourney::results {

/// Prints the solvers from the best down, what was left out of their scores, what the audit found,
/// and whether selection pays.
void print_summary(std::ostream& out, const Analysis& analysis);

}  // namespace tourney::results
