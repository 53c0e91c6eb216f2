#pragma once

#include "results/record/results.hpp"

namespace tourney::results {

/// Fills in what format 1 did not record, reopens the verdicts that it passed on points alone, and
/// takes out the values of `env`. The results have their details, and need arranging afterwards.
void migrate_from_format_1(Results& results);

}  // namespace tourney::results
