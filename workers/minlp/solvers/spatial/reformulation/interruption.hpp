#pragma once

#include <atomic>
#include <exception>

#include "workers/namespace.hpp"

namespace tourney::workers::minlp {

/// Leaves a step whose unfinished result is of no use, once the run is to stop.
struct Interrupted : std::exception {};

/// Every loop whose time grows with the model calls this, or ends by itself on `stop`.
inline void heed(const std::atomic<bool>& stop) {
  if (stop) throw Interrupted();
}

/// For work that has no time limit.
inline const std::atomic<bool> never_stop = false;

}  // namespace tourney::workers::minlp
