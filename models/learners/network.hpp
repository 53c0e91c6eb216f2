#pragma once

#include <span>

#include "models/data/scaling.hpp"
#include "models/learners/learner.hpp"

namespace tourney::models {

/// One hidden layer of sigmoid units and linear outputs. The defaults are those of `network`.
struct NetworkSettings {
  int units = 50;
  /// Times the sum of the squares of all weights, biases too.
  double penalty = 0.1;
  int iterations = 200;
  Scale scale = Scale::standard;
  /// One network for all solvers, in place of one for each.
  bool shared = false;
};

std::size_t network_weight_count(std::size_t inputs, int units, std::size_t outputs);

/// The squared error plus the decay, and its gradient by backpropagation.
double network_loss(const Matrix& inputs, const Matrix& targets, const NetworkSettings& settings,
                    std::span<const double> weights, std::span<double> gradient);

ModelPointer fit_network(const Matrix& features, const Matrix& targets,
                         const NetworkSettings& settings, std::uint64_t seed);

}  // namespace tourney::models
