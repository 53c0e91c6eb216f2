#pragma once

#include "orchestrator/namespace.hpp"
#include "results/record/results.hpp"

namespace tourney::orchestrator {

struct Replay {
  /// What the campaign would have stored. It shares its details with the true results.
  Results seen;
  /// In seconds of one core, with the runs that were done twice.
  Seconds cost{0};
  Seconds makespan{0};
};

/// Runs the campaign of `truth` again under a budget: with the scheduler and the steward of a live
/// one, but a simulated clock. Each run takes its stored time, unless it is capped; it learns of a
/// cap at its worker's next call. `truth` must be arranged, with times and with no capped run.
Replay replay(const Results& truth, const Budget& budget, int ranks);

}  // namespace tourney::orchestrator
