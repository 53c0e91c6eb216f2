#pragma once

#include <deque>
#include <vector>

#include "orchestrator/namespace.hpp"
#include "results/record/results.hpp"

namespace tourney::orchestrator {

struct WinnerPrediction {
  /// Each solver has a value here, and the higher it is, the likelier the solver is to win. Only
  /// their order has a meaning.
  std::vector<double> expected_scores;
  /// This is the share of the nearest instances that nobody solved.
  double unsolved = 0;
};

/// A WinnerPredictor predicts how an instance will go from the finished ones with the nearest
/// features. It is asked in the coordinator's loop, so it remembers only the latest few hundred.
class WinnerPredictor {
 public:
  explicit WinnerPredictor(const Results& results);

  /// Remembers a finished instance. `scores` has one for each solver, and all are zero if nobody
  /// solved the instance.
  void learn(std::size_t instance, std::vector<double> scores);
  [[nodiscard]] WinnerPrediction of(std::size_t instance) const;

 private:
  struct Example {
    std::vector<float> point;
    std::vector<double> scores;
  };

  /// A feature that is missing or constant becomes zero, which is the mean.
  [[nodiscard]] std::vector<float> standardised_features(std::size_t instance) const;

  const Results& results_;
  /// These are the mean and the standard deviation of each feature's asinh.
  std::vector<double> means_;
  std::vector<double> deviations_;
  std::deque<Example> examples_;
  std::vector<double> score_totals_;
  double instances_learned_ = 0;
};

}  // namespace tourney::orchestrator
