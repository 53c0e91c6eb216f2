#pragma once

// Signals only set flags here. The main loops poll the flags, and stop at a safe point.

namespace tourney::base {

/// Installs the handlers. From then on SIGINT, SIGTERM and SIGHUP ask this process to stop, and
/// SIGUSR1 asks it to drain. A closed pipe or a file size limit makes a write fail, instead of
/// killing the process.
void catch_signals();

/// Returns whether a signal has asked the process to stop at once.
bool stop_requested();
/// Returns whether a signal has asked the process to finish its running tasks and start no more.
bool drain_requested();

}  // namespace tourney::base
