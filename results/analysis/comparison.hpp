#pragma once

#include <string>
#include <vector>

#include "results/analysis/instance_audit.hpp"
#include "results/analysis/metrics.hpp"
#include "results/record/results.hpp"

namespace tourney::results {

/// A solver on an instance in one of two results files. Means are over its seeds.
struct Performance {
  /// As in the summary, with the other file's run as the only rival.
  double score = 0;
  /// As charged in the KPI.
  Seconds time{0};
  /// The share of its seeds on which it solved the instance, or under the primal KPI reached the
  /// target.
  double success = 0;
  Status status = Status::failed;
  bool capped = false;
  bool taken_at_word = false;
};

struct InstanceChange {
  std::string solver;
  std::string instance;
  Performance before;
  Performance after;

  /// Of the scores, before ÷ after; 1 if both are 0. With one seed it is the KPI's, after ÷ before.
  [[nodiscard]] double ratio() const {
    return before.score == after.score ? 1 : before.score / after.score;
  }
};

struct SolverChange {
  std::string solver;
  std::int64_t instances = 0;
  double successes_before = 0;
  double successes_after = 0;
  /// Geometric means of after ÷ before: of 1 + time, and of the KPIs where both are finite.
  double time_ratio = missing;
  double kpi_ratio = missing;
  /// Instances whose KPI changed by more than a tenth.
  std::int64_t better = 0;
  std::int64_t worse = 0;
  /// Of a signed-rank test on the logarithms of all KPI ratios, corrected for the number of
  /// solvers.
  double p_value = 1;
  /// "better", "worse" or "no clear change"
  std::string verdict;
  bool capped = false;
  bool taken_at_word = false;
};

struct Comparison {
  KpiForm form = KpiForm::proven;
  /// The shorter time limit and the looser gap, at which both are scored.
  Limits limits;
  std::vector<SolverChange> solvers;
  /// Those that got worse, from the worst.
  std::vector<InstanceChange> regressions;
  /// What was left out, and why.
  std::vector<std::string> remarks;
};

/// Pairs instances and solvers by name; two lone solvers are paired whatever their names. Both
/// results must be arranged. Throws InputError if they have nothing in common.
Comparison compare(const Results& before, const Results& after);

/// The runs of either file whose points contradict something in either, and have yet to be
/// repaired.
std::vector<AuditInput> awaiting_repair(const Results& before, const Results& after);

}  // namespace tourney::results
