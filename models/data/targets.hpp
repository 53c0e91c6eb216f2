#pragma once

#include <cstdint>
#include <string_view>

#include "models/data/dataset.hpp"

namespace tourney::models {

/// A target is the quantity that a regression is trained to predict for each solver.
enum class Target : std::uint8_t { score, log_time, merit };

/// Returns the words for `target` in the description of a model.
std::string_view name_of(Target target);

/// Subtracts each row's mean from it. Only the differences between solvers matter to a choice, and
/// a learner would otherwise spend its capacity on predicting how hard each instance is.
Matrix centre_rows(Matrix matrix);

/// Returns 1 for a matrix of zeros, so that the result can always serve as a divisor.
double root_mean_square(const Matrix& matrix);

/// Returns the values of `target`, centred by row and scaled to unit variance. More is better. The
/// log of a score is minus the log of the KPI or PAR10, up to a constant for each row.
Matrix target_matrix(const Dataset& data, Target target);

}  // namespace tourney::models
