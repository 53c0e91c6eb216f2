#pragma once

#include <span>

#include "orchestrator/farm/coordinator.hpp"
#include "results/record/results.hpp"

// These stages look again at stored solutions. They throw Unfinished if the farm is stopped first.

namespace tourney::orchestrator {

/// Repairs on the workers the points of `runs`, which must belong to `results`. A run whose
/// instance has gone or changed stays as it is.
void repair_points(std::span<StoredRun* const> runs, const Results& results,
                   Coordinator& coordinator);

/// Measures the violations that are not yet stored, and repairs the points that the audit
/// finds in contradiction with a bound or a claim. The results must be arranged.
void recheck_points(Results& results, Coordinator& coordinator);

/// Repairs, on the local cores, the points in either file that contradict a dual bound in the
/// other. It changes only the results in memory.
void repair_crossing_points(Results& before, Results& after);

}  // namespace tourney::orchestrator
