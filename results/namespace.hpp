#pragma once

namespace tourney::base {}

/// This folder is for what was measured, and what follows from it. Its code uses the names of the
/// folders that it is built on without a prefix.
namespace tourney::results {
using namespace base;
}  // namespace tourney::results
