#pragma once

#include <functional>

#include "results/analysis/analysis.hpp"
#include "results/record/drawing.hpp"
#include "results/record/encoding.hpp"

namespace tourney::results {

/// Draws solutions. It may be left empty.
struct Illustrator {
  struct Order {
    const Instance* instance;
    std::vector<std::vector<double>> solutions;
  };
  std::function<bool(const Instance&)> can_draw;
  /// Gives a drawing for each order.
  std::function<std::vector<Drawing>(const std::vector<Order>&)> draw;
};

/// The report's table of runs, with as many of their histories, logs and drawings as fit a fixed
/// size. Where something must be left out, runs that went wrong come first.
Json run_list(const Analysis& analysis, const Illustrator& illustrator);

}  // namespace tourney::results
