#pragma once

#include <vector>

#include "workers/minlp/repair/choices.hpp"

// The second stage of a repair, which turns singleton rows into bounds, as a presolver does.

namespace tourney::workers::minlp::repair {

/// Narrows `ranges` by each linear constraint that has one variable left to move, such as a big M
/// once its binary is fixed, and by those that this leaves with one in turn. Moves `point` along. A
/// bound is met exactly, where a constraint is met only up to its noise.
void narrow_to_implied_bounds(const Model& model, std::vector<Range>& ranges,
                              std::vector<double>& point);

}  // namespace tourney::workers::minlp::repair
