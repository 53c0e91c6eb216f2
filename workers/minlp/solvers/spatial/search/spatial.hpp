#pragma once

#include "workers/minlp/model/model.hpp"
#include "workers/problem/problem.hpp"

namespace tourney::workers::minlp {

BuiltinSolver spatial_solver();

/// Its best solution, or nothing. Bounds and verdicts go to the context. The search also ends after
/// `most_work`, in estimated microseconds that are the same on every machine.
std::vector<double> solve_spatially(const Model& model, SolveContext& context,
                                    double max_work = infinity);

}  // namespace tourney::workers::minlp
