#pragma once

#include <cmath>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "results/record/instance.hpp"

namespace tourney::results {

/// Published values by instance name, from `.solu` files and `name : value` lists.
class References {
 public:
  /// Adds a file's values; where an earlier file has the same name, the later one holds.
  void read(const std::filesystem::path& file);
  /// Letter case is ignored. A name that is not listed has an empty reference.
  [[nodiscard]] Reference find(std::string_view name) const;

 private:
  std::map<std::string, Reference> values_;
};

inline bool is_known(const Reference& reference) {
  return std::isfinite(reference.objective) || std::isfinite(reference.dual_bound) ||
         reference.infeasible;
}

}  // namespace tourney::results
