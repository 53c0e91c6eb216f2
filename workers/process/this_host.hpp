#pragma once

#include <string>
#include <vector>

#include "results/record/host.hpp"
#include "workers/namespace.hpp"

// These functions describe the host that this process runs on.

namespace tourney::workers {

std::string host_name();

/// Returns the numbers of the cores that this process may run on.
std::vector<int> usable_cores();

/// Describes this host. It counts only the cores that this process may use, and the memory that its
/// control group allows.
Host this_host();

}  // namespace tourney::workers
