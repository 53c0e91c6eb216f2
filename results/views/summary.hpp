#pragma once

#include <iosfwd>

#include "results/study/results.hpp"

namespace tourney {

/// The standings, what was left out of them, the audit and the selection, in words and tables.
void print_summary(std::ostream& out, const Results& results);

}  // namespace tourney
