#pragma once

#include <span>

#include "orchestrator/farm/coordinator.hpp"
#include "results/record/results.hpp"

namespace tourney::orchestrator {

/// Repairs on the workers the points of `runs`, which are among those of `results`. Those whose
/// instances have gone or changed stay as they are.
void repair_points(std::span<StoredRun* const> runs, const Results& results,
                   Coordinator& coordinator);

/// Measures the violations that are not yet stored, and repairs the points that contradict
/// something. The results must be arranged.
void recheck_points(Results& results, Coordinator& coordinator);

}  // namespace tourney::orchestrator
