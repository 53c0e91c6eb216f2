#pragma once

#include <string>
#include <vector>

#include "results/analysis/analysis.hpp"

namespace tourney::results {

/// What the analysis shows, a paragraph for each question: the best solver, whether selection pays,
/// what the audit found, and what limits all three.
std::vector<std::string> answer_in_words(const Analysis& analysis);

}  // namespace tourney::results
