#pragma once

#include <functional>

#include "base/terminal/signals.hpp"
#include "base/values/units.hpp"
#include "orchestrator/namespace.hpp"

namespace tourney::orchestrator {

/// The coordinator's and the worker's loops read the time and the signals only through this, so a
/// test can drive them without waiting. The defaults are those of the real process.
struct LoopEnvironment {
  /// Returns the time since some fixed moment, on a clock that never goes back.
  std::function<Seconds()> now = [clock = Stopwatch()] { return clock.elapsed(); };
  std::function<bool()> stop_requested = base::stop_requested;
  std::function<bool()> drain_requested = base::drain_requested;
};

}  // namespace tourney::orchestrator
