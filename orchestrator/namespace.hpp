#pragma once

#include "workers/namespace.hpp"

/// This folder is for deciding what runs where. Its code uses the names of the folders that it is
/// built on without a prefix.
namespace tourney::orchestrator {
using namespace base;
using namespace results;
using namespace workers;
}  // namespace tourney::orchestrator
