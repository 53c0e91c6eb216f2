#include "orchestrator/budget/winner_predictor.hpp"

#include <algorithm>
#include <cmath>

namespace tourney::orchestrator {
namespace {

constexpr std::size_t most_examples = 500;
constexpr std::size_t neighbours = 5;

}  // namespace

Prospects::Prospects(const Results& results)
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

std::vector<float> Prospects::place_of(std::size_t instance) const {
  const std::vector<double>& features = results_.instances[instance].inspection.features;
  std::vector<float> place(features.size());
  for (std::size_t index = 0; index < features.size(); ++index) {
    const double value = (std::asinh(features[index]) - means_[index]) / spreads_[index];
    if (std::isfinite(value)) place[index] = static_cast<float>(value);
  }
  return place;
}

void Prospects::learn(std::size_t instance, std::vector<double> scores) {
  for (std::size_t solver = 0; solver < scores.size(); ++solver) totals_[solver] += scores[solver];
  learned_ += 1;
  Example example{place_of(instance), std::move(scores)};
  if (example.place.empty()) return;
  if (examples_.size() == most_examples) examples_.pop_front();
  examples_.push_back(std::move(example));
}

Prospect Prospects::of(std::size_t instance) const {
  // The mean over all instances counts as one more neighbour.
  Prospect prospect{totals_};
  for (double& promise : prospect.promise) promise /= std::max(1.0, learned_);
  const std::vector<float> place = place_of(instance);
  if (place.empty() || examples_.size() < 2 * neighbours) return prospect;

  std::vector<std::pair<float, std::size_t>> nearest;
  for (const Example& example : examples_) {
    float distance = 0;
    for (std::size_t index = 0; index < place.size(); ++index) {
      distance += std::abs(place[index] - example.place[index]);
    }
    nearest.emplace_back(distance, nearest.size());
  }
  std::partial_sort(nearest.begin(), nearest.begin() + neighbours, nearest.end());
  nearest.resize(neighbours);
  for (const auto& [distance, index] : nearest) {
    const std::vector<double>& scores = examples_[index].scores;
    for (std::size_t solver = 0; solver < scores.size(); ++solver) {
      prospect.promise[solver] += scores[solver];
    }
    if (std::ranges::max(scores) == 0) prospect.unsolved += 1.0 / neighbours;
  }
  return prospect;
}

}  // namespace tourney::orchestrator
