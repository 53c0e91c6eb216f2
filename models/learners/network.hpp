#pragma once

#include <span>

#include "models/data/scaling.hpp"
#include "models/learners/learner.hpp"

namespace tourney::models {

/// Describes a network with one hidden layer of sigmoid units and linear outputs. The defaults are
/// those of the `network` learner.
struct NetworkSettings {
  int units = 50;
  /// The loss includes this times the sum of the squares of all weights and biases.
  double penalty = 0.1;
  int iterations = 200;
  Scale scale = Scale::standard;
  /// If this is set, one network predicts all solvers. Otherwise each solver gets its own.
  bool shared = false;
};

/// Returns the number of weights, including the biases.
std::size_t network_weight_count(std::size_t inputs, int units, std::size_t outputs);

/// Returns the squared error plus the penalty at `weights`, and writes its gradient to `gradient`.
double network_loss(const Matrix& inputs, const Matrix& targets, const NetworkSettings& settings,
                    std::span<const double> weights, std::span<double> gradient);

/// Fits networks that predict the columns of `targets`. The seed decides the starting weights.
ModelPointer fit_network(const Matrix& features, const Matrix& targets,
                         const NetworkSettings& settings, std::uint64_t seed);

}  // namespace tourney::models
