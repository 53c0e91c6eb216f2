#pragma once

#include <string>

#include "base/values/units.hpp"
#include "results/namespace.hpp"

namespace tourney::results {

/// A machine that did runs, with the cores and memory that the campaign could use on it.
struct Host {
  std::string name;
  std::string processor;
  int cores = 0;
  Bytes memory;
  std::string system;
};

}  // namespace tourney::results
