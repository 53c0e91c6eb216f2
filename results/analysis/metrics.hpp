#pragma once

#include <cmath>
#include <cstdint>
#include <string_view>

#include "results/analysis/instance_audit.hpp"
#include "results/record/limits.hpp"
#include "results/record/run.hpp"
#include "results/record/settings.hpp"

namespace tourney::results {

enum class KpiForm : std::uint8_t { proven, primal, given };
std::string_view name_of(KpiForm form);

Limits rescored(Limits limits, const Rescoring& rescoring);

/// What a figure would have been, had no run been capped.
struct Uncapped {
  double min = 0;
  /// Its expectation, if solving times are heavy-tailed.
  double likely = 0;
  double max = 0;

  void add(const Uncapped& part, double weight) {
    min += weight * part.min;
    likely += weight * part.likely;
    max += weight * part.max;
  }
};

/// The measures of one run. A capped one counts as a time-out with the bounds that it had.
struct RunMetrics {
  bool solved = false;
  /// Whether it came within the target of the best known value in time.
  bool on_target = false;
  /// Whether it did what the KPI asks: solved the instance, reached the target, or has a given KPI.
  bool succeeded = false;
  /// (1 + time) × (1 + gap); infinite for a run that gave nothing.
  double kpi = infinity;
  /// Its time if it solved the instance (reached the target, under the primal KPI), else the limit.
  Seconds charged_time{0};
  /// The time that it took; at least the limit if it declined, broke down or earned nothing.
  Seconds time{0};
  /// Its time if it solved the instance, else ten times the limit.
  Seconds par10{0};
  /// The primal gap, at most 1, integrated over the time limit.
  Seconds primal_integral{missing};
  /// Whether it was capped before the limit.
  bool censored = false;
  Uncapped true_kpi;
  Uncapped true_par10;
};

/// `best` is the best known value of the instance. `limits` are those that the run had.
RunMetrics measure(const Run& run, const Verdict& verdict, const History& history, double best,
                   const Limits& limits, KpiForm form, const Rescoring& rescoring = {});

/// The score of a KPI, given the least one on its instance: from 1 for that down to 0 for infinity.
inline double score_of(double kpi, double min) {
  return !std::isfinite(kpi) ? 0 : kpi <= min ? 1 : min / kpi;
}

}  // namespace tourney::results
