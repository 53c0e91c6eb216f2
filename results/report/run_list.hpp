#pragma once

#include <functional>

#include "results/analysis/analysis.hpp"
#include "results/record/drawing.hpp"
#include "results/record/encoding.hpp"

// This file prepares the report's table of runs, which page/runs.js shows.

namespace tourney::results {

/// An illustrator draws solutions. The caller supplies it, because this folder knows no problem
/// type. If its functions are empty, the report has no drawings.
struct Illustrator {
  /// An order asks for some solutions of one instance to be drawn.
  struct Order {
    const Instance* instance;
    std::vector<std::vector<double>> solutions;
  };
  std::function<bool(const Instance&)> can_draw;
  /// This must return one drawing for each order, in the same sequence.
  std::function<std::vector<Drawing>(const std::vector<Order>&)> draw;
};

/// Returns the table of runs, with as many of their histories, logs and drawings as fit a fixed
/// size. Wrong and failed runs come first, so they are the last to be left out.
Json run_list(const Analysis& analysis, const Illustrator& illustrator);

}  // namespace tourney::results
