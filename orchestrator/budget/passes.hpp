#pragma once

#include <functional>
#include <span>

#include "orchestrator/budget/budget_policy.hpp"

namespace tourney::orchestrator {

/// Does some runs, each as the steward says, and gives them to it.
using Pass = std::function<void(std::span<const PlannedRun>, BudgetPolicy&)>;

/// Does the planned runs, and then again those whose cap has lost its ground, until there are none.
/// The results are arranged before and after. Returns the cost of the runs that they do not hold.
Seconds run_in_passes(Results& results, std::vector<PlannedRun> planned, const Pass& pass);

}  // namespace tourney::orchestrator
