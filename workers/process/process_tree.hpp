#pragma once

#include <sys/types.h>

#include <cstdint>
#include <vector>

namespace tourney::workers {

/// Of all its threads. Empty if the process is gone.
std::vector<pid_t> children_of(pid_t process);

/// Parents come before their children.
std::vector<pid_t> descendants_of(pid_t process);

/// Resident bytes, with pages mapped from files counted once. Quick, but pages that forked
/// processes share count for each of them.
std::int64_t resident_memory(const std::vector<pid_t>& processes);

/// Resident bytes, with each shared page divided among its users. Slow.
std::int64_t proportional_memory(const std::vector<pid_t>& processes);

}  // namespace tourney::workers
