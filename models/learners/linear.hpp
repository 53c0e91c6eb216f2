#pragma once

#include "models/data/scaling.hpp"
#include "models/learners/learner.hpp"

namespace tourney::models {

/// Fits a linear model for each column of `targets`. It minimises the squared error plus `ridge`
/// times the sum of the squared coefficients, apart from the intercept.
ModelPointer fit_linear(const Matrix& features, const Matrix& targets, Scale scale, double ridge);

}  // namespace tourney::models
