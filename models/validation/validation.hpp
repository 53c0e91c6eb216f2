#pragma once

#include <span>
#include <vector>

#include "models/data/dataset.hpp"
#include "models/validation/splits.hpp"

namespace tourney::models {

/// Orders solvers: by their predictions, with ties to the better mean merit in training.
std::pair<double, double> preference(double prediction, double training_mean);

/// The most preferred solver.
std::size_t pick(std::span<const double> predictions, std::span<const double> training_means);

/// Mean merits over the test parts.
struct Merits {
  double selector = 0;
  /// Of the solver that was best on each training part.
  double single_best = 0;
  double oracle = 0;

  /// NaN where the oracle is no better than the single best.
  [[nodiscard]] double margin_closed() const;
};

/// Where merits are not known exactly, the ends of each. Empty if all are known.
struct MeritRange {
  Matrix min;
  Matrix max;
};

struct Validation {
  Merits merits;
  /// Of the solver that was best on each test part.
  double single_best_on_test = 0;
  /// The margin closed lies between these, whatever the merits are within their range.
  double min = 0;
  double max = 0;
  /// The 95 % interval, from below `min` to above `max`; NaN where most resamples have no
  /// margin.
  double low = 0;
  double high = 0;
};

/// Judges `predictions`, a matrix for each split's test rows. The interval comes from resampling
/// `units`, which has each row's family, or its own number.
Validation validate(const Matrix& merits, std::span<const Split> splits,
                    std::span<const Matrix> predictions, const std::vector<std::uint32_t>& units,
                    std::uint64_t seed, const MeritRange& range = {});

}  // namespace tourney::models
