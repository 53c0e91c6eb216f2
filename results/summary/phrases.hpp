#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/tables/table.hpp"
#include "results/analysis/scores.hpp"

// What the summary and the report both say.

namespace tourney::results {

/// "30 runs of 3 solvers on 10 instances, time limit 1h"
std::string extent_in_words(const Results& results, const Scores& scores);

/// Sentences on what the scores take on trust and on what earned nothing; none if nothing did.
std::vector<std::string> trust_in_words(const Results& results, const Audit& audit);

/// Why Scores::disputed are left out.
const char* dispute_in_words(const Settings& settings);

std::map<std::string, std::vector<const Finding*>> by_verdict(const Audit& audit);
/// "3 runs (baron 1, lindo 2)"
std::string findings_in_words(const std::vector<const Finding*>& findings);

/// "0.52 [0.31, 0.66]", with a range in place of the value where it rests on capped runs.
std::string margin_in_words(const MarginEstimate& margin);

/// Completes "selection ...".
std::string_view verdict_in_words(const MarginEstimate& margin);

/// The main figures of each learner.
Table margin_table(const Learning& learning);

}  // namespace tourney::results
