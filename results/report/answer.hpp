#pragma once

#include <string>
#include <vector>

#include "results/analysis/analysis.hpp"

// The report opens with its conclusions in plain sentences, which are worded here.

namespace tourney::results {

/// Returns up to four paragraphs: which solver is best, whether selection pays, what the audit
/// found, and any caveats.
std::vector<std::string> answer_in_words(const Analysis& analysis);

}  // namespace tourney::results
