#pragma once

#include <sys/types.h>

#include <cstdint>
#include <vector>

// These functions read from /proc which processes a run has, and how much memory they use. A
// process may end at any moment, so one that has gone is not an error.

namespace tourney::workers {

/// Returns the children of all the process's threads, or none if the process has gone.
std::vector<pid_t> children_of(pid_t process);

/// Returns all processes below this one, with parents before their children.
std::vector<pid_t> descendants_of(pid_t process);

/// Returns the processes' resident bytes, with pages mapped from files counted once. It is quick,
/// but pages that forked processes share count for each of them.
std::int64_t resident_memory(const std::vector<pid_t>& processes);

/// Returns the proportional set size in bytes, which divides each shared page among its users. It
/// is slow, because the kernel walks the page tables for it.
std::int64_t proportional_memory(const std::vector<pid_t>& processes);

}  // namespace tourney::workers
