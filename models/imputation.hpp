#pragma once

#include <vector>

#include "models/matrix.hpp"

namespace tourney::models {

/// Each column's median among its finite values, or 0 if it has none.
std::vector<double> column_medians(const Matrix& features);

/// Puts its column's stand-in in place of each value that is not finite.
Matrix impute(Matrix features, const std::vector<double>& stand_ins);

}  // namespace tourney::models
