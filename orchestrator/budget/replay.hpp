#pragma once

#include "orchestrator/namespace.hpp"
#include "results/record/results.hpp"

namespace tourney::orchestrator {

/// A Replay tells how a campaign would have gone under a budget.
struct Replay {
  /// The campaign would have stored these results. They share their details with the true results.
  Results seen;
  /// The cost is in seconds of one core, and includes the runs that were done twice.
  Seconds cost{0};
  Seconds makespan{0};
};

/// Runs the campaign of `truth` again under a budget: with the scheduler and the budget policy of a
/// live one, but a simulated clock. Each run takes its stored time, unless it is capped; it learns
/// of a cap at its worker's next call. `truth` must be arranged, with times and with no capped run.
/// Throws InputError if the budget is too small to start every run.
Replay replay(const Results& truth, const Budget& budget, int ranks);

}  // namespace tourney::orchestrator
