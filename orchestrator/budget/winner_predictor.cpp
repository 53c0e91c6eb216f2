#include "orchestrator/budget/winner_predictor.hpp"

#include <algorithm>
#include <cmath>

// This is k-nearest-neighbour regression under the Manhattan distance. Features span many orders of
// magnitude and may be negative, so each goes through asinh and is then standardised.

namespace tourney::orchestrator {
namespace {

/// A prediction scans all the examples, so this bounds its time.
constexpr std::size_t max_examples = 500;
/// A few neighbours outvote an odd one and still keep the prediction local.
constexpr std::size_t neighbours = 5;
/// With fewer examples, the nearest would be most of them, and no better than the overall mean.
constexpr std::size_t min_examples = 2 * neighbours;

}  // namespace

WinnerPredictor::WinnerPredictor(const Results& results)
    : results_(results),
      means_(results.feature_names.size()),
      deviations_(results.feature_names.size()),
      score_totals_(results.solvers.size()) {
  // The means and the variances are found in one pass, by Welford's method.
  std::vector<double> counts(means_.size());
  for (const Instance& instance : results.instances) {
    for (std::size_t feature = 0; feature < instance.inspection.features.size(); ++feature) {
      const double value = std::asinh(instance.inspection.features[feature]);
      if (!std::isfinite(value)) continue;
      const double step = value - means_[feature];
      means_[feature] += step / ++counts[feature];
      deviations_[feature] += step * (value - means_[feature]);
    }
  }
  for (std::size_t feature = 0; feature < means_.size(); ++feature) {
    deviations_[feature] = std::sqrt(deviations_[feature] / counts[feature]);
  }
}

std::vector<float> WinnerPredictor::standardised_features(std::size_t instance) const {
  const std::vector<double>& features = results_.instances[instance].inspection.features;
  std::vector<float> point(features.size());
  for (std::size_t feature = 0; feature < features.size(); ++feature) {
    const double value = (std::asinh(features[feature]) - means_[feature]) / deviations_[feature];
    if (std::isfinite(value)) point[feature] = static_cast<float>(value);
  }
  return point;
}

void WinnerPredictor::learn(std::size_t instance, std::vector<double> scores) {
  for (std::size_t solver = 0; solver < scores.size(); ++solver)
    score_totals_[solver] += scores[solver];
  instances_learned_ += 1;
  Example example{standardised_features(instance), std::move(scores)};
  if (example.point.empty()) return;
  if (examples_.size() == max_examples) examples_.pop_front();
  examples_.push_back(std::move(example));
}

WinnerPrediction WinnerPredictor::of(std::size_t instance) const {
  // The mean over all instances counts as one more neighbour.
  WinnerPrediction prediction{score_totals_};
  for (double& score : prediction.expected_scores) score /= std::max(1.0, instances_learned_);
  const std::vector<float> point = standardised_features(instance);
  if (point.empty() || examples_.size() < min_examples) return prediction;

  std::vector<std::pair<float, std::size_t>> nearest;
  for (const Example& example : examples_) {
    float distance = 0;
    for (std::size_t feature = 0; feature < point.size(); ++feature) {
      distance += std::abs(point[feature] - example.point[feature]);
    }
    nearest.emplace_back(distance, nearest.size());
  }
  std::partial_sort(nearest.begin(), nearest.begin() + neighbours, nearest.end());
  nearest.resize(neighbours);
  for (const auto& [distance, nearby] : nearest) {
    const std::vector<double>& scores = examples_[nearby].scores;
    for (std::size_t solver = 0; solver < scores.size(); ++solver) {
      prediction.expected_scores[solver] += scores[solver];
    }
    if (std::ranges::max(scores) == 0) prediction.unsolved += 1.0 / neighbours;
  }
  return prediction;
}

}  // namespace tourney::orchestrator
