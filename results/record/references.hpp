#pragma once

#include <cmath>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "results/record/instance.hpp"

// This file reads the optima and bounds that instance libraries publish.

namespace tourney::results {

/// Collects published values by instance name, from `.solu` files (as MINLPLib and MIPLIB have) and
/// from lists of `name : value` (as TSPLIB has).
class References {
 public:
  /// Adds a file's values, which replace those of earlier files for the same names. Throws
  /// InputError if the file is malformed or has no values.
  void read(const std::filesystem::path& file);
  /// Returns the reference for `name` in any letter case, or an empty one if it is not listed.
  [[nodiscard]] Reference find(std::string_view name) const;

 private:
  std::map<std::string, Reference> values_;
};

/// Returns whether the reference says anything at all.
inline bool is_known(const Reference& reference) {
  return std::isfinite(reference.objective) || std::isfinite(reference.dual_bound) ||
         reference.infeasible;
}

}  // namespace tourney::results
