#pragma once

#include "orchestrator/farm/coordinator.hpp"
#include "orchestrator/selection/learning_data.hpp"
#include "results/record/results.hpp"

namespace tourney::orchestrator {

/// Measures what a budget costs the selector. It trains `learner` on `known`, the results that the
/// budget would have left, and returns its margin closed on `whole`, the full results, for known
/// families. It returns `missing` if there is too little to learn from. Both must come from the
/// same instances and solvers. The splits and the single best solver are those of `whole`. The
/// workers must be on this host.
double margin_on_truth(const LearningData& whole, const LearningData& known,
                       const LearnSettings& settings, const std::string& learner,
                       Coordinator& coordinator);

}  // namespace tourney::orchestrator
