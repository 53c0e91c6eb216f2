#pragma once

#include "base/values/units.hpp"
#include "orchestrator/namespace.hpp"

namespace tourney::orchestrator {

/// A busy worker calls the coordinator at least this often.
inline constexpr Seconds longest_heartbeat{2};

struct FarmOptions {
  /// Runs at a time without MPI; 0 for as many as the cores allow.
  int jobs = 0;
  /// A rank that is silent for this long is taken for lost.
  Seconds lease{15};
  /// No task starts after this long.
  Seconds stop_after{infinity};
  /// Whether to do without MPI even under a launcher.
  bool local = false;
};

}  // namespace tourney::orchestrator
