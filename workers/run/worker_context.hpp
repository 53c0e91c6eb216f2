#pragma once

#include <stdexcept>
#include <string>

#include "results/record/encoding.hpp"
#include "workers/process/scratch.hpp"
#include "workers/process/supervision.hpp"
#include "workers/run/file_digests.hpp"

namespace tourney::workers {

/// Thrown when the workbench's `keep_alive` gives the work up.
struct Abandoned : std::runtime_error {
  Abandoned() : std::runtime_error("stopped") {}
};

/// Thrown when tourney-work crashes, breaks down or runs out of time or memory.
class WorkFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The WorkFailure of running out of memory.
class WorkOutOfMemory : public WorkFailure {
 public:
  using WorkFailure::WorkFailure;
};

/// A process that dies of a signal from outside is started this many times in all.
inline constexpr int max_tries = 3;

/// What one worker does its tasks with.
struct WorkerContext {
  Scratch scratch;
  /// This worker's share of its host's memory.
  Bytes memory;
  KeepAlive keep_alive = [] { return true; };
  /// When to stop the solver that is running; `keep_alive` may change it.
  Seconds cap{infinity};
  FileDigests digests = {};

  /// Throws Abandoned if `keep_alive` says so.
  void check() const;

  /// Waits a moment after a kill from outside: if it was the start of a shutdown, our turn is next.
  void pause() const;

  /// Asks tourney-work, in a child process. Throws InputError if that blames its input,
  /// WorkFailure, Abandoned, or std::runtime_error if the fault lies with this host.
  Json ask(const std::string& verb, const Json& request);
};

}  // namespace tourney::workers
