#pragma once

#include <cstdint>

#include "workers/process/supervisor/protocol.hpp"

namespace tourney::workers::supervisor {

struct Allowance {
  double interrupt_seconds = 0;
  double grace_seconds = 0;
  std::int64_t memory_bytes = 0;
};

/// Runs `command` within `allowance` and returns when none of its processes is left. It takes over
/// this process's signals and reaps all its children.
Report watch(char** command, const Allowance& allowance);

}  // namespace tourney::workers::supervisor
