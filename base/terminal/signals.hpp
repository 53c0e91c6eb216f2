#pragma once

namespace tourney::base {

/// From now on SIGINT, SIGTERM and SIGHUP ask this process to stop, SIGUSR1 asks it to drain, and a
/// closed pipe or a file size limit is an error instead of death.
void catch_signals();

bool stop_requested();
bool drain_requested();

}  // namespace tourney::base
