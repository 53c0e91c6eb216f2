#pragma once

#include "results/analysis/analysis.hpp"
#include "results/record/encoding.hpp"

namespace tourney::results {

/// The rows that each figure of the report draws, by its name. They are summed up here, so their
/// size does not grow with the campaign. A solver is its index, and the selector is -1.
Json figure_data(const Analysis& analysis);

}  // namespace tourney::results
