#pragma once

#include "models/data/scaling.hpp"
#include "models/learners/learner.hpp"

namespace tourney::models {

/// Extremely randomised trees, each of which predicts all solvers. The defaults are those of
/// `forest`.
struct ForestSettings {
  int trees = 300;
  /// Raised for large data, so that a tree has at most a few thousand leaves.
  int smallest_leaf = 2;
  /// The share of the features that get to offer a split at each node.
  double feature_share = 0.25;
  Scale scale = Scale::logarithmic;
};

ModelPointer fit_forest(const Matrix& features, const Matrix& targets,
                        const ForestSettings& settings, std::uint64_t seed);

Learner forest_learner();

}  // namespace tourney::models
