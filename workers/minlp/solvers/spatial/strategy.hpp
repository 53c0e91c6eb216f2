#pragma once

#include <cstdint>

#include "base/values/enum_names.hpp"
#include "workers/namespace.hpp"

namespace tourney::workers::minlp {

/// A Strategy holds the options of `spatial`. spec.cpp declares them, and docs/spatial.md explains
/// their values.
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

/// One rule has two names, since branching on the largest violation is known in MILP as branching
/// on the most fractional variable.
inline EnumNames<Strategy::Branching> branching_names() {
  using enum Strategy::Branching;
  return {"branching rule",
          {{violation, "violation"},
           {violation, "most-fractional"},
           {pseudocost, "pseudocost"},
           {reliability, "reliability"}}};
}

inline EnumNames<Strategy::SplitPoint> split_point_names() {
  using enum Strategy::SplitPoint;
  return {"branching point", {{min_area, "min-area"}, {midpoint, "midpoint"}, {lp, "lp"}}};
}

inline EnumNames<Strategy::Order> node_order_names() {
  using enum Strategy::Order;
  return {"node order",
          {{best_bound, "best-bound"}, {depth_first, "depth-first"}, {hybrid, "hybrid"}}};
}

inline EnumNames<Strategy::Tightening> tightening_names() {
  using enum Strategy::Tightening;
  return {"tightening", {{none, "none"}, {propagate, "propagate"}, {optimise, "optimise"}}};
}

}  // namespace tourney::workers::minlp
