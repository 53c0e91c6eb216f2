#pragma once

#include <functional>

#include "workers/namespace.hpp"

namespace tourney::workers {

/// Runs `work`, and returns false if it called abort(). Debian's Clp keeps its assertions, and some
/// fail on LPs that are merely hard. What `work` had on its stack is not destroyed, so it should be
/// one call into the library, and the object that it was made on must not be used again.
bool completes(const std::function<void()>& work);

}  // namespace tourney::workers
