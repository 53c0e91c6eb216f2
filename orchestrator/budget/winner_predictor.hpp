#pragma once

#include <deque>
#include <vector>

#include "orchestrator/namespace.hpp"
#include "results/record/results.hpp"

namespace tourney::orchestrator {

struct WinnerPrediction {
  /// For each solver; the higher, the likelier it is to win.
  std::vector<double> promise;
  /// The share of the instances most like it that nobody solved.
  double unsolved = 0;
};

/// Guesses how an instance will go from the finished ones with the nearest features. It is asked
/// in the coordinator's loop, so it remembers only the latest few hundred.
class WinnerPredictor {
 public:
  explicit WinnerPredictor(const Results& results);

  /// `scores` has one for each solver, and all are zero if nobody solved the instance.
  void learn(std::size_t instance, std::vector<double> scores);
  [[nodiscard]] WinnerPrediction of(std::size_t instance) const;

 private:
  struct Example {
    std::vector<float> position;
    std::vector<double> scores;
  };

  [[nodiscard]] std::vector<float> place_of(std::size_t instance) const;

  const Results& results_;
  /// Of the features' logarithms.
  std::vector<double> means_;
  std::vector<double> spreads_;
  std::deque<Example> examples_;
  std::vector<double> totals_;
  double learned_ = 0;
};

}  // namespace tourney::orchestrator
