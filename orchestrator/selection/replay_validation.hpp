#pragma once

#include "orchestrator/farm/coordinator.hpp"
#include "orchestrator/selection/learning_data.hpp"
#include "results/record/results.hpp"

namespace tourney::orchestrator {

/// The margin closed on known families by a learner that is trained on what `known` holds, and
/// judged on `whole`; `missing` if there is too little to learn from. Both have the same instances
/// and solvers, and the splits and the single best solver are those of `whole`. The workers must be
/// on this host.
double margin_on_truth(const LearningData& whole, const LearningData& known,
                       const LearnSettings& settings, const std::string& learner,
                       Coordinator& coordinator);

}  // namespace tourney::orchestrator
