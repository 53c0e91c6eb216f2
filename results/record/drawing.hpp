#pragma once

#include <vector>

#include "results/namespace.hpp"

namespace tourney::results {

/// Solutions of one instance as a picture. It is empty if the instance has none.
struct Drawing {
  std::vector<double> x;
  std::vector<double> y;
  /// For each solution, its lines: each a list of points, by their places in `x` and `y`.
  std::vector<std::vector<std::vector<int>>> solutions;
};

}  // namespace tourney::results
