#pragma once

#include <string>
#include <vector>

#include "results/analysis/metrics.hpp"
#include "results/record/results.hpp"

// This file translates results into the terms of ASlib, ready to be written as its files.

namespace tourney::results {

/// A scenario points into the results, which must outlive it.
struct Scenario {
  struct AlgorithmRun {
    const StoredRun* run = nullptr;
    /// Repetitions count from 1 for each instance and solver, with no gaps.
    int repetition = 1;
    /// This is always finite, because ASlib allows no gaps.
    double performance = 0;
    /// This is true if `performance` stands in for a value that the run lacks.
    bool imputed = false;
    std::string_view runstatus;
  };

  /// In ASlib a step yields all of its features or none. So features share a step if the same
  /// instances lack them.
  struct FeatureStep {
    std::string name;
    std::vector<std::size_t> features;
  };

  /// Throws InputError if ASlib cannot express the results.
  explicit Scenario(const Results& source);

  [[nodiscard]] bool timed() const { return form != KpiForm::given; }
  [[nodiscard]] std::string measure_name() const { return timed() ? "runtime" : "value"; }

  const Results& results;
  KpiForm form = KpiForm::proven;
  /// This says whether a lower or a higher performance is better.
  Sense sense = Sense::minimise;
  /// These are the instances that are compared and have features.
  std::vector<const Instance*> instances;
  std::vector<AlgorithmRun> runs;
  std::vector<FeatureStep> steps;
};

}  // namespace tourney::results
