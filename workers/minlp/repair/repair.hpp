#pragma once

#include <vector>

#include "results/record/judgement.hpp"
#include "workers/minlp/model/model.hpp"

// Repairs a solver's point, which shows whether its objective is real or is owed to a tolerance.

namespace tourney::workers::minlp {

/// Moves a point to a nearby one that owes nothing to a tolerance: within its bounds, its integers
/// whole, and each constraint met up to the rounding error of its own terms. If that succeeds, the
/// check is `verified` and is of the new `values`. If not, it is `violated` and says why, and
/// `values` are as they were. The work is counted and limited, so the result never depends on time.
Check repair_point(const Model& model, std::vector<double>& values);

}  // namespace tourney::workers::minlp
