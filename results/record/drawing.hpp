#pragma once

#include <vector>

#include "results/namespace.hpp"

// A problem type can describe its solutions as points and lines, which the report then draws.

namespace tourney::results {

/// A drawing shows some solutions of one instance. It is empty if the instance cannot be drawn.
struct Drawing {
  std::vector<double> x;
  std::vector<double> y;
  /// Each solution is a list of lines, and each line is a list of indices into `x` and `y`.
  std::vector<std::vector<std::vector<int>>> solutions;
};

}  // namespace tourney::results
