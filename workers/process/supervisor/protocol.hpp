#pragma once

#include <cstdint>

// tourney-supervise INTERRUPT_SECONDS GRACE_SECONDS MEMORY_BYTES PROGRAM [ARGUMENT]...
//
// runs the program and, once every process it led to is gone, writes a Report to the socket. When
// the other end of the socket closes, as it does if the rank dies, all are killed at once.
// A double written to the socket is a cap: a time to interrupt at, which replaces the last cap.

namespace tourney::workers::supervisor {

inline constexpr int socket_number = 3;

enum class Stop : std::uint8_t {
  none,
  time,
  memory,
  capped,
  abandoned,  ///< The socket closed, or the supervisor was told to terminate.
};

/// A watcher that wakes this much later than it meant to was stopped. A busy host delays it by
/// less.
inline constexpr double shortest_pause_seconds = 0.25;

struct Report {
  /// The errno of starting the program; the rest holds only if it is 0.
  int start_error = 0;
  /// As from wait(2).
  int wait_status = 0;
  Stop stop = Stop::none;
  /// Until the program itself ended.
  double wall_seconds = 0;
  /// Until it was sent SIGINT, if it was.
  double interrupt_seconds = 0;
  /// For how long the program or those who watch it were stopped from outside, while it ran.
  double paused_seconds = 0;
  /// Of all its processes.
  double cpu_seconds = 0;
  std::int64_t peak_bytes = 0;
};

}  // namespace tourney::workers::supervisor
