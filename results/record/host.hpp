#pragma once

#include <string>

#include "results/record/units.hpp"

namespace tourney {

/// A machine that did runs, with the cores and memory that the campaign could use on it.
struct Host {
  std::string name;
  std::string processor;
  int cores = 0;
  Bytes memory;
  std::string system;
};

}  // namespace tourney
