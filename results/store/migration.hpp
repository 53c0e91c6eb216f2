#pragma once

#include "results/record/results.hpp"

// This file brings results that an earlier release wrote up to today's format, in memory.

namespace tourney::results {

/// Fills in what format 1 did not record, reopens the verdicts that rested on an unrepaired point,
/// and removes the values of `env`. `results.details` must be set, and the results must be arranged
/// afterwards.
void migrate_from_format_1(Results& results);

}  // namespace tourney::results
