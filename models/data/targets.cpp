#include "models/data/targets.hpp"

#include <cmath>
#include <numeric>

namespace tourney::models {

std::string_view name_of(Target target) {
  return target == Target::score ? "score" : target == Target::log_time ? "log time" : "the metric";
}

Matrix centre_rows(Matrix matrix) {
  for (std::size_t index = 0; index < matrix.rows; ++index) {
    const auto row = matrix.row(index);
    const double mean =
        std::accumulate(row.begin(), row.end(), 0.0) / static_cast<double>(row.size());
    for (double& value : row) value -= mean;
  }
  return matrix;
}

double root_mean_square(const Matrix& matrix) {
  const std::vector<double>& values = matrix.values;
  const double squares = std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
  return squares > 0 ? std::sqrt(squares / static_cast<double>(values.size())) : 1;
}

Matrix target_matrix(const Dataset& data, Target target) {
  Matrix values = target == Target::merit ? data.merits : data.scores;
  if (target == Target::log_time) {
    // The score 0 has no logarithm, so it counts as the least positive score, or as this if that is
    // less.
    constexpr double max_floor = 1e-3;
    double floor = max_floor;
    for (const double score : values.values) floor = score > 0 ? std::min(floor, score) : floor;
    for (double& score : values.values) score = std::log(std::max(score, floor));
  }
  values = centre_rows(std::move(values));
  const double unit = root_mean_square(values);
  for (double& value : values.values) value /= unit;
  return values;
}

}  // namespace tourney::models
