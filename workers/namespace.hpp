#pragma once

#include "results/namespace.hpp"

/// This folder is for doing one task. Its code uses the names of the folders that it is built on
/// without a prefix.
namespace tourney::workers {
using namespace base;
using namespace results;
}  // namespace tourney::workers
