#pragma once

#include <atomic>

#include "workers/minlp/solvers/spatial/reformulation/reformulation.hpp"

namespace tourney::workers::minlp {

/// Tells whether the objective falls without end from any solution, along a direction in which only
/// variables that occur linearly move. A false answer does not prove the problem bounded.
bool has_improving_ray(const Model& model, const Reformulation& problem,
                       const std::atomic<bool>& stop);

}  // namespace tourney::workers::minlp
