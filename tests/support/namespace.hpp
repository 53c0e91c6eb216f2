#pragma once

#include "orchestrator/namespace.hpp"

/// Tests use the names of every folder without a prefix, but for those of `models`.
namespace tourney::testing {
using namespace orchestrator;
}  // namespace tourney::testing
