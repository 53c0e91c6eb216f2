#pragma once

#include <string>
#include <vector>

#include "results/record/host.hpp"
#include "workers/namespace.hpp"

namespace tourney::workers {

std::string host_name();

/// The numbers of the cores that this process may run on.
std::vector<int> usable_cores();

/// With the cores that this process may use, and the memory that its control group allows.
Host this_host();

}  // namespace tourney::workers
