#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "results/record/results.hpp"

// The audit of one instance. Evidence ranks: a point that needs no tolerance to be feasible, then a
// reference value, then a solver's word.

namespace tourney::results {

struct Finding {
  std::string instance;
  std::string solver;
  std::int64_t seed = 0;
  /// "wrong", "disputed", "unconfirmed", "tolerance", "record" or "reference-refuted".
  std::string verdict;
  std::string reason;
};

struct AuditedInstance {
  /// The best of the reference value and the verified solutions.
  double best = missing;
  /// Only solvers' words contradict each other, so nobody can be blamed.
  bool disputed = false;
  /// Anything contradicts anything.
  bool contradicted = false;
};

/// What the audit makes of one run.
struct Verdict {
  Status status = Status::failed;
  /// False if its value earns nothing: it left no solution, or one in an unresolved conflict.
  bool credited = true;
  /// Whether its value counts although no solution was verified.
  bool taken_at_word = false;
  /// Whether it handed over its solution too long after it was told to stop.
  bool overdue = false;
  /// Whether it claimed infeasibility, and nothing confirms that.
  bool unconfirmed = false;
  /// Whether its point contradicts something and has yet to be repaired.
  bool awaits_repair = false;
  /// In place of the run's own note; empty if that stands.
  std::string reason = {};

  [[nodiscard]] const std::string& note(const Run& run) const {
    return reason.empty() ? run.note : reason;
  }
};

/// A run, with the results that it belongs to.
struct AuditInput {
  const Results* results;
  const StoredRun* run;
};

struct InstanceAuditResult {
  AuditedInstance instance;
  /// One for each testimony.
  std::vector<Verdict> verdicts;
  std::vector<Finding> findings;
};

InstanceAuditResult audit_instance(const Instance& instance, const Tolerances& tolerances,
                                   std::span<const AuditInput> inputs);

/// The instance's reference with the part that its library leaves out added.
Reference full_reference(const Instance& instance);

}  // namespace tourney::results
