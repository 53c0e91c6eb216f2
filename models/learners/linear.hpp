#pragma once

#include "models/data/scaling.hpp"
#include "models/learners/learner.hpp"

namespace tourney::models {

/// `ridge` times the sum of the squared coefficients, the intercept apart, is added to the error.
ModelPointer fit_linear(const Matrix& features, const Matrix& targets, Scale scale, double ridge);

}  // namespace tourney::models
