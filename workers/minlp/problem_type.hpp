#pragma once

#include "workers/minlp/model/model.hpp"
#include "workers/problem/problem.hpp"

namespace tourney::workers::minlp {

ProblemType problem_type();

/// What is behind a problem of this family.
const Model& model_of(const Problem& problem);

}  // namespace tourney::workers::minlp
