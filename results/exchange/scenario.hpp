#pragma once

#include <string>
#include <vector>

#include "results/analysis/metrics.hpp"
#include "results/record/results.hpp"

namespace tourney::results {

/// Results in the terms of ASlib. They must outlive it.
struct Scenario {
  struct AlgorithmRun {
    const StoredRun* run = nullptr;
    /// From 1 for each instance and solver, with no gaps.
    int repetition = 1;
    /// Always finite.
    double performance = 0;
    /// Whether `performance` stands in for a value that the run lacks.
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
  /// Of the performance.
  Sense sense = Sense::minimise;
  /// Those that are compared and have features.
  std::vector<const Instance*> instances;
  std::vector<AlgorithmRun> runs;
  std::vector<FeatureStep> steps;
};

}  // namespace tourney::results
