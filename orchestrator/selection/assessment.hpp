#pragma once

#include <span>

#include "orchestrator/selection/learning_data.hpp"

namespace tourney::orchestrator {

/// Adds one learner's outcome, predictions and importances to `learning`, from its answers for each
/// of the data's splits.
void assess(const Results& results, const LearningData& data, const std::string& learner,
            std::vector<LearnAnswer> answers, Learning& learning);

}  // namespace tourney::orchestrator
