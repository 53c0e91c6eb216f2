#pragma once

#include <span>
#include <string>
#include <vector>

#include "models/learners/learner.hpp"

namespace tourney::models {

/// A model fitted on all the data, with what it takes to use it on a new instance.
class Selector {
 public:
  Selector(const Learner& learner, const Dataset& data, std::uint64_t seed,
           const OptionValues& options = {});
  /// From what `bytes` gave. Throws std::exception if they are damaged.
  explicit Selector(std::string_view bytes);
  [[nodiscard]] std::string bytes() const;
  [[nodiscard]] std::string description() const { return model_->description(); }

  struct Ranked {
    std::size_t solver;
    double prediction;
  };
  /// For each row of `features`, the solvers from the best.
  [[nodiscard]] std::vector<std::vector<Ranked>> rank(const Matrix& features) const;

  struct Oddity {
    std::size_t feature;
    /// Of the training data.
    double low;
    double high;
  };
  /// The features that lie outside their range in training by more than half its width, on a log
  /// scale; and the missing ones that were never missing there.
  [[nodiscard]] std::vector<Oddity> oddities(std::span<const double> features) const;

 private:
  struct Range {
    double low;
    double high;
    double missing_values;
  };

  std::vector<double> means_;
  std::vector<Range> ranges_;
  ModelPointer model_;
};

}  // namespace tourney::models
