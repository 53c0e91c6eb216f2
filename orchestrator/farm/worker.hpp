#pragma once

#include <functional>

#include "orchestrator/farm/messages.hpp"

namespace tourney::orchestrator {

struct WorkerSettings {
  WorkerId id = 0;
  /// How many workers share its host.
  int neighbours = 1;
  Seconds heartbeat{2};
  /// Asked when a reply is overdue by the time given. True makes the worker give up.
  std::function<bool(Seconds)> coordinator_gone;
};

/// Does tasks, one at a time, until it is dismissed, this process is told to stop, or the
/// coordinator is gone. A task that any of those interrupts has no outcome.
void work(Link& link, const WorkerSettings& settings);

}  // namespace tourney::orchestrator
