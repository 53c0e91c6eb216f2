#pragma once

#include <span>
#include <vector>

#include "results/analysis/instance_audit.hpp"

namespace tourney::results {

/// What comparing the runs with each other and with the references shows.
struct Audit {
  /// Parallel to the results' instances.
  std::vector<AuditedInstance> instances;
  /// Parallel to the results' runs.
  std::vector<Verdict> verdicts;
  std::vector<Finding> findings;

  /// The final verdict on one of `results.runs`.
  [[nodiscard]] const Verdict& verdict(const Results& results, const StoredRun& run) const {
    return verdicts[results.index_of(run)];
  }
  [[nodiscard]] Status status(const Results& results, const StoredRun& run) const {
    return verdict(results, run).status;
  }
};

/// Hears each instance. The results must be arranged.
Audit audit(const Results& results);

/// Those of one instance's `runs` so far that have solved it and survive the audit: with a verified
/// optimum, or an "infeasible" that is confirmed. Where nothing can be checked, a solver's word
/// must do. The runs are among `results.runs`, which need not be arranged.
std::vector<const StoredRun*> undoubted_solvers(const Results& results,
                                                std::span<const StoredRun* const> runs);

/// How far `objective` can be from the optimum at most, relative to itself, by the reference and
/// the bound that tourney proved; `missing` if there is neither.
double certified_gap(const Instance& instance, double objective);

}  // namespace tourney::results
