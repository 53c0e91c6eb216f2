#pragma once

#include "base/values/units.hpp"
#include "orchestrator/namespace.hpp"

namespace tourney::orchestrator {

/// A busy worker calls the coordinator at least this often.
inline constexpr Seconds longest_heartbeat{2};

/// The coordinator may be silent for this many leases before it is suspected. It gets longer than a
/// worker because losing it means starting all ranks again.
inline constexpr int coordinator_leases = 4;

/// These are the farm's settings that the command line offers.
struct FarmOptions {
  /// Without MPI, this many tasks run at a time. Zero means as many as the cores allow.
  int jobs = 0;
  /// A rank that is silent for this long is taken for lost.
  Seconds lease{15};
  /// No task starts after this long.
  Seconds stop_after{infinity};
  /// If this is set, the farm does without MPI even under a launcher.
  bool local = false;
};

}  // namespace tourney::orchestrator
