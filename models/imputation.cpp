#include "models/imputation.hpp"

#include <algorithm>
#include <cmath>

namespace tourney::models {

std::vector<double> column_medians(const Matrix& features) {
  std::vector<double> medians(features.columns);
  std::vector<double> known;
  for (std::size_t column = 0; column < features.columns; ++column) {
    known.clear();
    for (std::size_t row = 0; row < features.rows; ++row) {
      if (std::isfinite(features(row, column))) known.push_back(features(row, column));
    }
    if (known.empty()) continue;
    const auto middle = known.begin() + std::ssize(known) / 2;
    std::ranges::nth_element(known, middle);
    medians[column] = *middle;
  }
  return medians;
}

Matrix impute(Matrix features, const std::vector<double>& stand_ins) {
  for (std::size_t row = 0; row < features.rows; ++row) {
    for (std::size_t column = 0; column < features.columns; ++column) {
      if (!std::isfinite(features(row, column))) features(row, column) = stand_ins[column];
    }
  }
  return features;
}

}  // namespace tourney::models
