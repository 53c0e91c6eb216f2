#pragma once

#include <cstdint>

#include "workers/namespace.hpp"

namespace tourney::workers::minlp {

/// The options of `spatial`; spatial_spec.cpp describes them.
struct Strategy {
  enum class Branching : std::uint8_t { violation, pseudocost, reliability };
  enum class SplitPoint : std::uint8_t { min_area, midpoint, lp };
  enum class Order : std::uint8_t { best_bound, depth_first, hybrid };
  enum class Tightening : std::uint8_t { none, propagate, optimise };

  Branching branching;
  SplitPoint point;
  Order nodes;
  Tightening tightening;
  int rounds;
};

}  // namespace tourney::workers::minlp
