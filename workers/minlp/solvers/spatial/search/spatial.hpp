#pragma once

#include "workers/minlp/model/model.hpp"
#include "workers/problem/problem.hpp"

namespace tourney::workers::minlp {

/// Returns the solver `spatial`, complete with its `solve`.
BuiltinSolver spatial_solver();

/// Returns the best solution found, or an empty vector. Bounds and the status go to the context.
/// The search also ends after `max_work`, in estimated microseconds that are the same on every
/// machine. Throws Unsupported for a model that it cannot relax, or whose optimum is too large to
/// report.
std::vector<double> solve_spatially(const Model& model, SolveContext& context,
                                    double max_work = infinity);

}  // namespace tourney::workers::minlp
