#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/values/digest.hpp"
#include "results/record/bounds.hpp"
#include "results/record/history.hpp"
#include "results/record/status.hpp"

namespace tourney::results {

/// Digests of all that decides a run's outcome, apart from its seed. They are kept apart so that
/// an outdated run can say what changed.
struct Provenance {
  Digest instance = 0;    ///< The instance's content and settings.
  Digest definition = 0;  ///< The solver's definition and options.
  Digest program = 0;     ///< Its executable and the files its command names.
  Digest limits = 0;
  friend bool operator==(const Provenance&, const Provenance&) = default;
};

/// One solver on one instance with one seed, as judged on its own evidence when it ended. The
/// audit, which compares runs, may still overrule `status`.
struct Run {
  std::string instance;
  std::string solver;
  std::int64_t seed = 1;
  Provenance provenance;
  /// What the solver said that its version was; empty if it did not say.
  std::string version;

  Status status = Status::failed;
  Cause cause = Cause::none;
  Sense sense = Sense::minimise;
  Bounds bounds;
  /// Whether the objective is that of a point we checked.
  bool verified = false;
  /// The largest violation by the point that it returned; missing if there is none to measure.
  double violation = missing;
  /// Once repaired, the bounds hold the repaired value and `returned_objective` the one before.
  Repair repair = Repair::untried;
  double returned_objective = missing;
  /// The bound that it claimed, if its own point lies past that. Only a repair can tell which of
  /// the two is at fault, and until then the bounds are closed.
  double crossed_bound = missing;
  /// Why the status is what it is, where that is not plain.
  std::string note;

  Seconds time{0};
  /// When it handed over its solution or, if it left none, printed its last value.
  Seconds solution_time{missing};
  Seconds cpu_time{0};
  Bytes max_rss;
  /// Zero if it was not recorded.
  Bytes memory_limit;
  std::string host;
  int worker = 0;
  /// Since the Unix epoch.
  Seconds started{0};
  /// Set only in an imported performance table, where it replaces the computed KPI.
  double given_kpi = missing;

  [[nodiscard]] double objective() const { return bounds.objective(sense); }
  [[nodiscard]] double dual_bound() const { return bounds.dual_bound(sense); }

  /// Whether its point is known to be feasible without the help of any tolerance.
  [[nodiscard]] bool has_exact_point() const {
    return verified && (violation == 0 || repair == Repair::repaired);
  }

  void add_note(const std::string& remark) { note += (note.empty() ? "" : "; ") + remark; }

  /// Names are no part of the key, so renaming an instance or a solver repeats nothing.
  [[nodiscard]] Digest key() const {
    return Hasher()
        .integer(provenance.instance)
        .integer(provenance.definition)
        .integer(provenance.program)
        .integer(provenance.limits)
        .integer(seed)
        .digest();
  }
};

/// The bulky part of a run, which stays on disk until it is asked for.
struct RunDetail {
  /// The command line, then the head and tail of the output.
  std::string log;
  std::vector<double> solution;
  History history;
};

struct FinishedRun {
  Run run;
  RunDetail detail;
};

}  // namespace tourney::results
