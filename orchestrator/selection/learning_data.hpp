#pragma once

#include <string>
#include <vector>

#include "models/validation/validation.hpp"
#include "orchestrator/namespace.hpp"
#include "results/analysis/analysis.hpp"
#include "results/analysis/scores.hpp"
#include "results/record/results.hpp"
#include "workers/requests/requests.hpp"

namespace tourney::orchestrator {

inline constexpr std::size_t min_instances = 10;

/// Scores and features as matrices, and how to split them.
struct LearningData {
  /// Its splits are the `known_splits` that mix families, then those that hold whole families out.
  TrainingSet training_set;
  std::size_t known_splits = 0;
  bool splits_given = false;
  /// Each row's index among the results' instances.
  std::vector<std::size_t> instances;
  std::size_t families = 0;
  /// The merits of capped runs are estimates; these hold the true ones. Empty if there are none.
  models::MeritRange range;
  /// Whether there is enough to learn from.
  bool enough = false;
  /// If not, why; otherwise what a reader of the figures should know.
  std::string note;
};

/// `analysis` must be scored at the limits that `settings` give.
LearningData prepare_learning(const Analysis& analysis, const LearnSettings& settings);

}  // namespace tourney::orchestrator
