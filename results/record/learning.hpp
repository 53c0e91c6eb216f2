#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "base/values/digest.hpp"
#include "base/values/units.hpp"
#include "results/record/settings.hpp"

namespace tourney::results {

/// With fewer, no family is held out, and intervals resample instances.
inline constexpr std::size_t min_families = 5;

/// A margin closed, with its 95 % interval from resampling families.
struct MarginEstimate {
  double value = missing;
  double low = missing;
  double high = missing;
  /// Where it rests on capped runs, `value` is an estimate, and the true one lies between these.
  double min = missing;
  double max = missing;

  [[nodiscard]] bool censored() const { return min < max; }
};

/// How one learner did on the test parts.
struct LearnerOutcome {
  std::string learner;
  std::string metric;
  double selector = missing;
  double single_best = missing;
  double oracle = missing;
  MarginEstimate known_families;
  MarginEstimate new_families;
  /// The single best solver chosen on the test part, and the margin closed against it.
  double single_best_on_test = missing;
  double margin_closed_on_test = missing;
  std::int64_t instances = 0;
  std::int64_t families = 0;
  std::int64_t splits = 0;
  /// The mean time to read an instance and compute its features, which no figure above includes.
  Seconds feature_time{missing};
  /// Whether the stored selector is this learner's, and then what fitting it chose.
  bool stored = false;
  std::string model;
};

struct FeatureImportance {
  std::string learner;
  std::string feature;
  /// How much less of the margin is closed when the feature is shuffled among the test instances.
  double margin_lost = missing;
};

/// A learner's predictions for one test instance, one for each solver.
struct Prediction {
  std::string learner;
  std::int64_t split = 0;
  std::string instance;
  std::vector<double> values;
  /// The solver that they pick, ties and all; -1 in a file that does not say.
  std::int64_t pick = -1;
};

struct Learning {
  /// Of the data and settings learned from; while it holds, learning is not repeated.
  Digest inputs = 0;
  LearnSettings settings;
  /// Why nothing was learned, or what the figures rest on.
  std::string note;
  std::vector<LearnerOutcome> outcomes;
  std::vector<Prediction> predictions;
  /// For each learner, from the most important.
  std::vector<FeatureImportance> importances;
  /// Refitted on all instances, in the bytes of models/selector/selector.hpp; empty if there is
  /// none.
  std::string selector;

  [[nodiscard]] bool censored() const {
    return std::ranges::any_of(outcomes, [](const LearnerOutcome& outcome) {
      return outcome.known_families.censored() || outcome.new_families.censored();
    });
  }

  /// That of the stored selector; there must be outcomes.
  [[nodiscard]] const LearnerOutcome& stored() const {
    return *std::ranges::max_element(outcomes, {}, &LearnerOutcome::stored);
  }
};

}  // namespace tourney::results
