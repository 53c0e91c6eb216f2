#include "models/learners/network.hpp"

#include <fmt/format.h>
#include <lbfgs.h>
#include <oneapi/tbb/parallel_for.h>

#include <Eigen/Core>

#include <algorithm>
#include <cmath>
#include <memory>

#include "base/values/random.hpp"

// The `network` learner fits neural networks with one hidden layer of sigmoid units and linear
// outputs. The loss is the squared error plus a weight decay. Backpropagation gives its gradient
// over all instances at once, and L-BFGS (Liu and Nocedal, 1989) minimises it from small random
// weights.

namespace tourney::models {
namespace {

using Eigen::Index;

/// Views a Matrix in Eigen's column-major order, which gives a column for each instance.
Eigen::Map<const Eigen::MatrixXd> by_columns(const Matrix& matrix) {
  return {matrix.values.data(), static_cast<Index>(matrix.columns),
          static_cast<Index>(matrix.rows)};
}

/// Views a flat list of weights as the two layers. Each has a row for each unit, with the unit's
/// bias last.
template <class Dense>
struct Layers {
  template <class Number>
  Layers(std::span<Number> weights, Index inputs, Index units)
      : hidden(weights.data(), units, inputs + 1),
        output(weights.data() + hidden.size(), (std::ssize(weights) - hidden.size()) / (units + 1),
               units + 1) {}

  Eigen::Map<Dense> hidden;
  Eigen::Map<Dense> output;
};

/// Instances go through in blocks of this many, which stay in the cache.
constexpr Index block_size = 256;
/// A stored number of units is masked with this, so that a damaged one cannot overflow the count of
/// weights.
constexpr std::uint64_t max_stored_units = 0xFFFF;

/// Holds the buffers of a forward pass, so that they are allocated only once.
struct ForwardPass {
  Eigen::MatrixXd activations;
  Eigen::MatrixXd outputs;

  void forward(const Layers<const Eigen::MatrixXd>& layers,
               const Eigen::Ref<const Eigen::MatrixXd>& inputs) {
    const Index units = layers.hidden.rows();
    activations.noalias() = layers.hidden.leftCols(inputs.rows()) * inputs;
    activations.colwise() += layers.hidden.col(inputs.rows());
    activations = (1 + (-activations.array()).exp()).inverse();
    outputs.noalias() = layers.output.leftCols(units) * activations;
    outputs.colwise() += layers.output.col(units);
  }
};

/// Returns the fitted weights of one network.
std::vector<double> train(const Matrix& inputs, const Matrix& targets,
                          const NetworkSettings& settings, Random random) {
  const std::size_t count = network_weight_count(inputs.columns, settings.units, targets.columns);
  const std::unique_ptr<double, void (*)(double*)> weights(lbfgs_malloc(static_cast<int>(count)),
                                                           lbfgs_free);
  // Weights this small start the sigmoids on their steep part, however many inputs there are.
  const double range = 1 / std::sqrt(1.0 + static_cast<double>(inputs.columns));
  std::generate_n(weights.get(), count, [&] { return range * (2 * random.uniform() - 1); });

  auto loss = [&](const double* at, double* gradient) {
    return network_loss(inputs, targets, settings, {at, count}, {gradient, count});
  };
  lbfgs_parameter_t parameters;
  lbfgs_parameter_init(&parameters);
  parameters.max_iterations = settings.iterations;
  // However it ends, at the iteration limit or in a failed line search, it leaves its best weights.
  lbfgs(
      static_cast<int>(count), weights.get(), nullptr,
      [](void* function, const double* at, double* gradient, int, double) {
        return (*static_cast<decltype(loss)*>(function))(at, gradient);
      },
      nullptr, &loss, &parameters);
  return {weights.get(), weights.get() + count};
}

class NetworkModel : public Model {
 public:
  NetworkModel(const Matrix& features, const Matrix& targets, const NetworkSettings& settings,
               std::uint64_t seed)
      : scaling_(features, settings.scale),
        units_(settings.units),
        networks_(settings.shared ? 1 : targets.columns) {
    const Matrix inputs = scaling_.apply(features);
    tbb::parallel_for(std::size_t{0}, networks_.size(), [&](std::size_t index) {
      Matrix own_target(targets.rows, 1);
      for (std::size_t row = 0; row < own_target.rows; ++row)
        own_target(row, 0) = targets(row, index);
      networks_[index] =
          train(inputs, settings.shared ? targets : own_target, settings, Random(seed, index));
    });
  }

  explicit NetworkModel(ArchiveReader& archive)
      : scaling_(archive), units_(static_cast<int>(archive.number() & max_stored_units)) {
    for (std::uint64_t left = archive.number(); left > 0; --left) {
      require_sound(networks_.emplace_back(archive.list()).size() >=
                    network_weight_count(scaling_.size(), units_, 1));
    }
  }

  [[nodiscard]] Matrix predict(const Matrix& features) const override {
    const Matrix inputs = scaling_.apply(features);
    std::vector<Layers<const Eigen::MatrixXd>> networks;
    std::size_t outputs = 0;
    for (const std::vector<double>& weights : networks_) {
      outputs += networks.emplace_back(std::span(weights), inputs.columns, units_).output.rows();
    }
    Matrix predictions(inputs.rows, outputs);
    ForwardPass pass;
    for (std::size_t row = 0; row < inputs.rows; ++row) {
      double* next = &predictions(row, 0);
      for (const auto& layers : networks) {
        pass.forward(layers, by_columns(inputs).col(static_cast<Index>(row)));
        next = std::copy_n(pass.outputs.data(), pass.outputs.size(), next);
      }
    }
    return predictions;
  }

  [[nodiscard]] std::string kind() const override { return "network"; }

  void save(ArchiveWriter& archive) const override {
    scaling_.save(archive);
    archive.number(units_);
    archive.number(networks_.size());
    for (const std::vector<double>& weights : networks_) archive.list(weights);
  }

 private:
  Scaling scaling_;
  int units_;
  std::vector<std::vector<double>> networks_;
};

}  // namespace

std::size_t network_weight_count(std::size_t inputs, int units, std::size_t outputs) {
  return units * (inputs + 1) + outputs * (units + 1);
}

double network_loss(const Matrix& inputs, const Matrix& targets, const NetworkSettings& settings,
                    std::span<const double> weights, std::span<double> gradient) {
  const auto width = static_cast<Index>(inputs.columns);
  const Index units = settings.units;
  const Layers<const Eigen::MatrixXd> layers(weights, width, units);
  Layers<Eigen::MatrixXd> gradients(gradient, width, units);
  double loss = 0;
  for (std::size_t index = 0; index < weights.size(); ++index) {
    loss += settings.penalty * weights[index] * weights[index];
    gradient[index] = 2 * settings.penalty * weights[index];
  }
  ForwardPass pass;
  Eigen::MatrixXd hidden_errors;
  const auto rows = static_cast<Index>(inputs.rows);
  for (Index first = 0; first < rows; first += block_size) {
    const Index count = std::min(block_size, rows - first);
    const Eigen::Ref<const Eigen::MatrixXd> block = by_columns(inputs).middleCols(first, count);
    pass.forward(layers, block);
    Eigen::MatrixXd& errors = pass.outputs;
    errors -= by_columns(targets).middleCols(first, count);
    loss += errors.squaredNorm();
    errors *= 2;
    gradients.output.leftCols(units).noalias() += errors * pass.activations.transpose();
    gradients.output.col(units) += errors.rowwise().sum();
    hidden_errors.noalias() = layers.output.leftCols(units).transpose() * errors;
    hidden_errors.array() *= pass.activations.array() * (1 - pass.activations.array());
    gradients.hidden.leftCols(width).noalias() += hidden_errors * block.transpose();
    gradients.hidden.col(width) += hidden_errors.rowwise().sum();
  }
  return loss;
}

ModelPointer fit_network(const Matrix& features, const Matrix& targets,
                         const NetworkSettings& settings, std::uint64_t seed) {
  return std::make_unique<NetworkModel>(features, targets, settings, seed);
}

Learner network_learner() {
  const NetworkSettings defaults;
  return {.name = "network",
          .summary = "for each solver, a neural network with one hidden layer of sigmoid units",
          .options = {{.name = "units",
                       .help = "the number of hidden units",
                       .default_value = std::to_string(defaults.units),
                       .min = 1,
                       .max = 1000},
                      {.name = "penalty",
                       .help = "the weight decay, a penalty on the squared weights",
                       .default_value = fmt::to_string(defaults.penalty),
                       .max = 1'000'000'000,
                       .fractional = true},
                      {.name = "iterations",
                       .help = "the most iterations of L-BFGS",
                       .default_value = std::to_string(defaults.iterations),
                       .min = 1},
                      scale_option(defaults.scale)},
          .fit =
              [](const Dataset& training, const LearnerOptions& options, std::uint64_t seed) {
                const NetworkSettings settings{.units = options.integer("units"),
                                               .penalty = options.real("penalty"),
                                               .iterations = options.integer("iterations"),
                                               .scale = parse_scale(options.text("scale"))};
                return fit_network(training.features, training.scores, settings, seed);
              },
          .load = load_as<NetworkModel>};
}

}  // namespace tourney::models
