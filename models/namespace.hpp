#pragma once

namespace tourney::base {}

/// This folder is for learning, on plain matrices. Its code uses the names of the folders that it
/// is built on without a prefix.
namespace tourney::models {
using namespace base;
}  // namespace tourney::models
