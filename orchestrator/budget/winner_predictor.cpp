#include "orchestrator/budget/winner_predictor.hpp"

#include <algorithm>
#include <cmath>

namespace tourney::orchestrator {
namespace {

constexpr std::size_t max_examples = 500;
constexpr std::size_t neighbours = 5;

}  // namespace

WinnerPredictor::WinnerPredictor(const Results& results)
    : results_(results),
      means_(results.feature_names.size()),
      spreads_(results.feature_names.size()),
      totals_(results.solvers.size()) {
  std::vector<double> counts(means_.size());
  for (const Instance& instance : results.instances) {
    for (std::size_t index = 0; index < instance.inspection.features.size(); ++index) {
      const double value = std::asinh(instance.inspection.features[index]);
      if (!std::isfinite(value)) continue;
      const double step = value - means_[index];
      means_[index] += step / ++counts[index];
      spreads_[index] += step * (value - means_[index]);
    }
  }
  for (std::size_t index = 0; index < means_.size(); ++index) {
    spreads_[index] = std::sqrt(spreads_[index] / counts[index]);
  }
}

std::vector<float> WinnerPredictor::place_of(std::size_t instance) const {
  const std::vector<double>& features = results_.instances[instance].inspection.features;
  std::vector<float> position(features.size());
  for (std::size_t index = 0; index < features.size(); ++index) {
    const double value = (std::asinh(features[index]) - means_[index]) / spreads_[index];
    if (std::isfinite(value)) position[index] = static_cast<float>(value);
  }
  return position;
}

void WinnerPredictor::learn(std::size_t instance, std::vector<double> scores) {
  for (std::size_t solver = 0; solver < scores.size(); ++solver) totals_[solver] += scores[solver];
  learned_ += 1;
  Example example{place_of(instance), std::move(scores)};
  if (example.position.empty()) return;
  if (examples_.size() == max_examples) examples_.pop_front();
  examples_.push_back(std::move(example));
}

WinnerPrediction WinnerPredictor::of(std::size_t instance) const {
  // The mean over all instances counts as one more neighbour.
  WinnerPrediction prediction{totals_};
  for (double& promise : prediction.promise) promise /= std::max(1.0, learned_);
  const std::vector<float> position = place_of(instance);
  if (position.empty() || examples_.size() < 2 * neighbours) return prediction;

  std::vector<std::pair<float, std::size_t>> nearest;
  for (const Example& example : examples_) {
    float distance = 0;
    for (std::size_t index = 0; index < position.size(); ++index) {
      distance += std::abs(position[index] - example.position[index]);
    }
    nearest.emplace_back(distance, nearest.size());
  }
  std::partial_sort(nearest.begin(), nearest.begin() + neighbours, nearest.end());
  nearest.resize(neighbours);
  for (const auto& [distance, index] : nearest) {
    const std::vector<double>& scores = examples_[index].scores;
    for (std::size_t solver = 0; solver < scores.size(); ++solver) {
      prediction.promise[solver] += scores[solver];
    }
    if (std::ranges::max(scores) == 0) prediction.unsolved += 1.0 / neighbours;
  }
  return prediction;
}

}  // namespace tourney::orchestrator
