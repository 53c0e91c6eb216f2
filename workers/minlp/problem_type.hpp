#pragma once

#include "workers/minlp/model/model.hpp"
#include "workers/problem/problem.hpp"

// Mixed-integer nonlinear programming as a problem type.

namespace tourney::workers::minlp {

/// Returns the description of MINLP, with its readers, solvers and generators.
ProblemType problem_type();

/// Returns the model of a problem, which must be a MINLP.
const Model& model_of(const Problem& problem);

}  // namespace tourney::workers::minlp
