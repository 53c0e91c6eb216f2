#pragma once

#include <stdexcept>

#include "orchestrator/farm/loop_environment.hpp"
#include "tests/support/namespace.hpp"

namespace tourney::testing {

/// A FakeProcess has a clock that moves only when a test moves it, and signals that come at set
/// times.
struct FakeProcess {
  Seconds now{0};
  Seconds stop_at{infinity};
  Seconds drain_at{infinity};

  /// Throws after an hour in all, so that a loop that would never end fails its test.
  void pass(Seconds time) {
    now += time;
    if (now > std::chrono::hours(1)) throw std::logic_error("the loop does not end");
  }

  [[nodiscard]] LoopEnvironment environment() const {
    return {[this] { return now; }, [this] { return now >= stop_at; },
            [this] { return now >= drain_at; }};
  }
};

}  // namespace tourney::testing
