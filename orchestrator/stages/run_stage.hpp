#pragma once

#include "orchestrator/campaign/plan.hpp"
#include "orchestrator/farm/coordinator.hpp"
#include "results/store/store.hpp"

namespace tourney::orchestrator {

/// Does the planned runs within the campaign's budget, adding each to the journal and to `results`,
/// which must have just been committed.
void perform_runs(const Plan& plan, const std::vector<Solver>& solvers, const Catalogue& catalogue,
                  Store& store, Results& results, Coordinator& coordinator);

}  // namespace tourney::orchestrator
