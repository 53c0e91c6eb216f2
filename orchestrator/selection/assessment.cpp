#include "orchestrator/selection/assessment.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "models/validation/validation.hpp"

// This file turns the predictions that the workers return into the figures that a results file
// keeps: each learner's margin closed, the importance of each feature, and the pick for each test
// instance.

namespace tourney::orchestrator {
namespace {

MarginEstimate estimate(const models::Validation& validation) {
  return {validation.merits.margin_closed(), validation.low, validation.high, validation.min,
          validation.max};
}

/// Averages over the instances whose time is known. Returns `missing` if there are none.
Seconds mean_feature_time(const Results& results, const LearningData& data) {
  Seconds sum{0};
  double known = 0;
  for (const std::size_t index : data.instances) {
    const Seconds time = results.instances[index].inspection.feature_time;
    if (std::isnan(time.count())) continue;
    sum += time;
    known += 1;
  }
  return known > 0 ? sum / known : Seconds(missing);
}

LearnerOutcome validate_learner(const LearningData& data,
                                std::span<const models::Matrix> predictions,
                                const LearnSettings& settings) {
  const models::Dataset& dataset = data.training_set.dataset;
  const std::span splits(data.training_set.splits);
  const std::size_t known = data.known_splits;
  // The interval resamples families, or single instances if the families are too few.
  std::vector<std::uint32_t> units = dataset.families;
  if (data.families < min_families) std::iota(units.begin(), units.end(), 0);
  const models::Validation on_known =
      validate(dataset.merits, splits.first(known), predictions.first(known), units, settings.seed,
               data.range);

  // Merits negate the PAR10, and users expect to see it as it is.
  const double sign = settings.metric == "par10" ? -1 : 1;
  LearnerOutcome outcome;
  outcome.metric = settings.metric;
  outcome.selector = sign * on_known.merits.selector;
  outcome.single_best = sign * on_known.merits.single_best;
  outcome.oracle = sign * on_known.merits.oracle;
  outcome.known_families = estimate(on_known);
  if (splits.size() > known) {
    outcome.new_families =
        estimate(validate(dataset.merits, splits.subspan(known), predictions.subspan(known), units,
                          settings.seed, data.range));
  }
  outcome.single_best_on_test = sign * on_known.single_best_on_test;
  outcome.margin_closed_on_test =
      models::Merits{on_known.merits.selector, on_known.single_best_on_test, on_known.merits.oracle}
          .margin_closed();
  outcome.instances = std::ssize(data.instances);
  outcome.families = static_cast<std::int64_t>(data.families);
  outcome.splits = static_cast<std::int64_t>(known);
  return outcome;
}

/// Returns the features, most important first, with the share of the margin that is lost when each
/// is shuffled.
std::vector<FeatureImportance> rank_features(const Results& results, const LearningData& data,
                                             const LearnerOutcome& outcome,
                                             const std::vector<LearnAnswer>& answers) {
  const double margin = std::isnan(outcome.known_families.value)
                            ? missing
                            : std::abs(outcome.oracle - outcome.single_best);
  std::vector<FeatureImportance> ranked;
  for (std::size_t feature = 0; feature < results.feature_names.size(); ++feature) {
    double loss = 0;
    double tests = 0;
    for (std::size_t split = 0; split < data.known_splits; ++split) {
      const auto size = static_cast<double>(data.training_set.splits[split].test.size());
      loss += size * answers[split].losses.at(feature);
      tests += size;
    }
    ranked.push_back({outcome.learner, results.feature_names[feature], loss / tests / margin});
  }
  if (!std::isnan(margin)) {
    std::ranges::stable_sort(ranked, std::greater(), &FeatureImportance::margin_lost);
  }
  return ranked;
}

}  // namespace

void assess(const Results& results, const LearningData& data, const std::string& learner,
            std::vector<LearnAnswer> answers, Learning& learning) {
  std::vector<models::Matrix> predictions;
  predictions.reserve(answers.size());
  for (LearnAnswer& answer : answers) predictions.push_back(std::move(answer.predictions));
  LearnerOutcome& outcome =
      learning.outcomes.emplace_back(validate_learner(data, predictions, learning.settings));
  outcome.learner = learner;
  outcome.feature_time = mean_feature_time(results, data);
  std::ranges::move(rank_features(results, data, outcome, answers),
                    std::back_inserter(learning.importances));

  for (std::size_t split = 0; split < data.known_splits; ++split) {
    const models::Rows& rows = data.training_set.splits[split].test;
    const std::vector<double> means =
        data.training_set.dataset.merits.take(data.training_set.splits[split].train).column_means();
    for (std::size_t test_row = 0; test_row < rows.size(); ++test_row) {
      const auto values = predictions[split].row(test_row);
      learning.predictions.push_back({learner,
                                      static_cast<std::int64_t>(split + 1),
                                      results.instances[data.instances[rows[test_row]]].name,
                                      {values.begin(), values.end()},
                                      static_cast<std::int64_t>(models::pick(values, means))});
    }
  }
}

}  // namespace tourney::orchestrator
