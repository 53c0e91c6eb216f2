#pragma once

#include <atomic>
#include <exception>

#include "workers/namespace.hpp"

namespace tourney::workers::minlp {

/// This is thrown when the run is to stop, to leave a step whose unfinished result is of no use.
struct Interrupted : std::exception {};

/// Every loop whose time grows with the model calls this, or ends by itself on `stop`.
inline void throw_if_stopped(const std::atomic<bool>& stop) {
  if (stop) throw Interrupted();
}

/// Work that has no time limit takes this as its stop flag.
inline const std::atomic<bool> never_stop = false;

}  // namespace tourney::workers::minlp
