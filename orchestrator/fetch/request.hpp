#pragma once

#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "base/values/units.hpp"
#include "orchestrator/namespace.hpp"

namespace tourney::orchestrator {

/// What `tourney fetch` hands to tourney-fetch: the members in this order, one argument each, and
/// then the names.
struct FetchRequest {
  std::string library;
  /// Empty for one named after the library.
  std::string folder;
  /// Empty for the library's own site.
  std::string mirror;
  /// Variables or cities.
  std::int64_t max_size = std::numeric_limits<std::int64_t>::max();
  Seconds timeout{30};
  /// Empty for all.
  std::vector<std::string> names;
};

}  // namespace tourney::orchestrator
