#pragma once

#include "results/analysis/analysis.hpp"
#include "results/record/encoding.hpp"

// This file computes the data that page/charts.js draws.

namespace tourney::results {

/// Returns the rows of each figure, by the figure's name. They are aggregated here, so that their
/// size does not grow with the campaign. A solver appears as its index, and the selector as -1.
Json figure_data(const Analysis& analysis);

}  // namespace tourney::results
