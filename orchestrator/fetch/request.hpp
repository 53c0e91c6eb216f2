#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "base/values/units.hpp"
#include "orchestrator/namespace.hpp"

namespace tourney::orchestrator {

/// `tourney fetch` hands this to tourney-fetch as one argument for each member, in this order, and
/// then the names.
struct FetchRequest {
  std::string library;
  /// If this is empty, the folder is named after the library.
  std::string folder;
  /// If this is empty, the library's own site is used.
  std::string mirror;
  /// Instances with more variables or cities than this are left out.
  std::int64_t max_size = std::numeric_limits<std::int64_t>::max();
  Seconds timeout{30};
  /// If there are no names, every instance is fetched.
  std::vector<std::string> names;
};

}  // namespace tourney::orchestrator
