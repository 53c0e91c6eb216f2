#include "orchestrator/budget/passes.hpp"

#include <set>
#include <tuple>

namespace tourney::orchestrator {

Seconds run_in_passes(Results& results, std::vector<PlannedRun> planned, const Pass& pass) {
  Seconds wasted{0};
  // A fixed budget may have nothing left for a second try, let alone a third.
  std::set<std::tuple<std::uint32_t, std::uint32_t, std::int64_t>> redone;
  while (!planned.empty()) {
    order_runs(results, planned);
    BudgetPolicy policy(results, planned, wasted);
    pass(planned, policy);
    wasted = policy.wasted();
    results.arrange();
    planned = runs_to_complete(results);
    if (results.settings.budget.cpu_hours == 0) continue;
    std::erase_if(planned, [&](const PlannedRun& run) {
      return !redone.emplace(run.instance, run.solver, run.seed).second;
    });
  }
  return wasted;
}

}  // namespace tourney::orchestrator
