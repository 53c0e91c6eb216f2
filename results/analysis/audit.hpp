#pragma once

#include <span>
#include <vector>

#include "results/analysis/instance_audit.hpp"

// The audit compares runs with each other and with the reference values, to find false claims. This
// file applies it to whole results; instance_audit.cpp has the rules.

namespace tourney::results {

/// This is the outcome of auditing every instance.
struct Audit {
  /// There is one for each of the results' instances, in the same order.
  std::vector<AuditedInstance> instances;
  /// There is one for each of the results' current runs, in the same order.
  std::vector<Verdict> verdicts;
  std::vector<Finding> findings;

  /// Returns the final verdict on `run`, which must be an element of `results.runs`.
  [[nodiscard]] const Verdict& verdict(const Results& results, const StoredRun& run) const {
    return verdicts[results.index_of(run)];
  }
  [[nodiscard]] Status status(const Results& results, const StoredRun& run) const {
    return verdict(results, run).status;
  }
};

/// Audits each instance. The results must be arranged.
Audit audit(const Results& results);

/// Audits `runs`, which are one instance's runs so far, and returns those that solved it with a
/// verified optimum or a confirmed "infeasible". Where nothing can be checked, a claim is enough.
/// It returns none while the instance is disputed or a point awaits repair. The runs must be among
/// `results.runs`, which need not be arranged.
std::vector<const StoredRun*> confirmed_solving_runs(const Results& results,
                                                     std::span<const StoredRun* const> runs);

/// Returns the relative gap from `objective` to the better of the reference's dual bound and the
/// one that tourney proved. Returns `missing` if there is neither.
double certified_gap(const Instance& instance, double objective);

}  // namespace tourney::results
