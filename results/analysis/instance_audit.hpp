#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "results/record/results.hpp"

// This file audits the runs of one instance. Where claims conflict, the strongest evidence is a
// point that is feasible without any tolerance. A reference value comes next, and a solver's
// unchecked claim comes last. "The audit" in docs/methods.md explains the verdicts.

namespace tourney::results {

/// A finding is one row of `show audit`.
struct Finding {
  std::string instance;
  std::string solver;
  std::int64_t seed = 0;
  /// The verdict is "wrong", "disputed", "unconfirmed", "tolerance", "record" or
  /// "reference-refuted".
  std::string verdict;
  std::string reason;
};

struct AuditedInstance {
  /// The best known value is the best of the reference value and the verified solutions. Where no
  /// solution was verified, values that are accepted unchecked count too.
  double best = missing;
  /// This is true if claims conflict, and no checked solution or reference shows which is right.
  bool disputed = false;
  /// This is true if the audit found a wrong run, a refuted reference or an unresolved conflict.
  bool contradicted = false;
};

/// A verdict is the audit's conclusion about one run. Its status replaces the run's own.
struct Verdict {
  Status status = Status::failed;
  /// This is false if the run's value gets no credit, because it left no solution or its point is
  /// in an unresolved conflict.
  bool credited = true;
  /// This is true if the run's value counts although no solution was verified.
  bool taken_at_word = false;
  /// This is true if the solver delivered its solution too long after it was told to stop.
  bool overdue = false;
  /// This is true if the run claimed infeasibility, and nothing confirms that.
  bool unconfirmed = false;
  /// This is true if the run's point contradicts something and has yet to be repaired.
  bool awaits_repair = false;
  /// Unless it is empty, this replaces the run's own note.
  std::string reason = {};

  [[nodiscard]] const std::string& note(const Run& run) const {
    return reason.empty() ? run.note : reason;
  }
};

/// This names a run with the results that it belongs to, since `compare` audits the runs of two
/// files together.
struct AuditInput {
  const Results* results;
  const StoredRun* run;
};

struct InstanceAuditResult {
  AuditedInstance instance;
  /// There is one for each input, in the same order.
  std::vector<Verdict> verdicts;
  std::vector<Finding> findings;
};

/// Audits `inputs`, which must all be runs on `instance`. It changes no run and reads no file.
InstanceAuditResult audit_instance(const Instance& instance, const Tolerances& tolerances,
                                   std::span<const AuditInput> inputs);

/// Returns the instance's reference, plus the constant part of the objective that its library
/// leaves out. Only then can it be compared with runs.
Reference full_reference(const Instance& instance);

}  // namespace tourney::results
