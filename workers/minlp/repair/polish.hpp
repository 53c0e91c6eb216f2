#pragma once

#include <vector>

#include "workers/minlp/repair/linearisation.hpp"

// The main stage of a repair, which moves the continuous variables onto the constraints.

namespace tourney::workers::minlp::repair {

/// Holds a point, and the model's linearisation there.
struct Iterate {
  std::vector<double> point;
  Linearisation near;
};

/// Moves a point within `ranges` until no constraint is violated by more than its noise or, where
/// that is out of reach, by more than `data_error` of its size. Throws Unrepairable if it cannot.
Iterate polish(const Model& model, const std::vector<Range>& ranges,
               const std::vector<double>& point, WorkBudget& budget);

}  // namespace tourney::workers::minlp::repair
