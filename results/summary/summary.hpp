#pragma once

#include <iosfwd>

#include "results/analysis/analysis.hpp"

namespace tourney::results {

/// The standings, what was left out of them, the audit and the selection, in words and tables.
void print_summary(std::ostream& out, const Analysis& analysis);

}  // namespace tourney::results
