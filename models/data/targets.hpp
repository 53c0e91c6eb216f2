#pragma once

#include <cstdint>
#include <string_view>

#include "models/data/dataset.hpp"

namespace tourney::models {

enum class Target : std::uint8_t { score, log_time, merit };

std::string_view name_of(Target target);

/// Less each row's mean: only the differences between solvers matter to a choice, and a learner
/// would otherwise spend itself on how hard each instance is.
Matrix centre_rows(Matrix matrix);

/// 1 for a matrix of zeros, so that it can always be divided by.
double root_mean_square(const Matrix& matrix);

/// What to regress on, with more being better: centred by row, and of unit variance. The log of a
/// score is minus the log of the KPI or PAR10, up to a constant for each row.
Matrix target_matrix(const Dataset& data, Target target);

}  // namespace tourney::models
