#pragma once

#include "results/study/results.hpp"

namespace tourney {

/// Fills in what format 1 did not record, reopens the verdicts that it passed on points alone, and
/// takes out the values of `env`. The results have their details, and need arranging afterwards.
void migrate_from_format_1(Results& results);

}  // namespace tourney
