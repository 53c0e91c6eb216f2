#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "results/record/limits.hpp"
#include "results/record/run.hpp"

namespace tourney::results {

/// What a solver says of how it ended.
enum class ClaimedStatus : std::uint8_t {
  none,
  feasible,
  infeasible,
  unbounded,
  timeout,
  memout,
  unsupported,
  error,        ///< It was set up wrongly or broke down.
  interrupted,  ///< It caught a signal.
  infeasible_or_unbounded,
  needs_memory,  ///< It declined, as it would need more memory than the limit.
};

/// A solver's own account, in the instance's sense.
struct Claims {
  ClaimedStatus status = ClaimedStatus::none;
  /// The output that carried `word`.
  std::string status_line;
  double objective = missing;
  double dual_bound = missing;
};

/// What came of checking the returned solution against the instance.
struct Check {
  enum class Outcome : std::uint8_t { absent, verified, violated, uncheckable };
  Outcome outcome = Outcome::absent;
  /// Recomputed; missing where it cannot be.
  double objective = missing;
  std::string reason;
  /// The most by which the point breaks a bound, a constraint or an integrality condition, in the
  /// measure that the tolerances limit. It is 0 for a valid tour, and missing if it is not known.
  double violation = missing;
};

/// What we saw of how a solver ended.
enum class Ending : std::uint8_t { exited, crashed, out_of_time, out_of_memory, capped };

struct Evidence {
  Sense sense = Sense::minimise;
  /// Whether the solver is a global one, whose bounds and "infeasible" are meant as proofs.
  bool proves = false;
  Ending ending = Ending::exited;
  /// Such as "exit status 3"; for a crash.
  std::string crash;
  /// Whether it died of a signal, so that what it was writing may be cut short.
  bool cut_short = false;
  Seconds time{0};
  Claims claims;
  /// Whether the solver offered its point as a feasible one.
  bool called_feasible = true;
  Check check;
};

/// Sets the status, sense, bounds, `verified`, violation, note and time of `run` from its own
/// evidence.
void judge(const Evidence& evidence, const Limits& limits, const Tolerances& tolerances, Run& run);

/// Gives `run` the outcome of repairing its point. It stays optimal only if its gap stays closed.
void apply_repair(const Check& repaired, const Limits& limits, const Tolerances& tolerances,
                  Run& run);

}  // namespace tourney::results
