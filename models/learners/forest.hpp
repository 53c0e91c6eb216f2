#pragma once

#include "models/data/scaling.hpp"
#include "models/learners/learner.hpp"

namespace tourney::models {

/// Users may ask for at most this many trees, since all of them are kept in memory and stored.
inline constexpr int max_trees = 10'000;

/// Extremely randomised trees, each of which predicts all solvers. The defaults are those of
/// `forest`.
struct ForestSettings {
  int trees = 300;
  /// Raised for large data, so that a tree has at most a few thousand leaves.
  int min_leaf = 2;
  /// The share of the features that get to offer a split at each node.
  double feature_share = 0.25;
  Scale scale = Scale::logarithmic;
};

ModelPointer fit_forest(const Matrix& features, const Matrix& targets,
                        const ForestSettings& settings, std::uint64_t seed);

}  // namespace tourney::models
