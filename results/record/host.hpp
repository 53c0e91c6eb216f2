#pragma once

#include <string>

#include "base/values/units.hpp"
#include "results/namespace.hpp"

// Results record their hardware, because times from different processors cannot be compared.

namespace tourney::results {

/// A host is a machine that did runs. `cores` and `memory` are what the campaign could use on it.
struct Host {
  std::string name;
  std::string processor;
  int cores = 0;
  Bytes memory;
  std::string system;
};

}  // namespace tourney::results
