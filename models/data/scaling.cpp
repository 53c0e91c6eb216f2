#include "models/data/scaling.hpp"

#include <algorithm>
#include <cmath>

#include "base/values/enum_names.hpp"

namespace tourney::models {
namespace {

/// The logarithm's unit is this quantile of a feature's nonzero magnitudes. Most values then lie
/// where the curve is logarithmic, and one tiny outlier cannot set the unit.
constexpr double unit_quantile = 0.1;

/// Returns the value that has that share of `values` below it, or 0 if there are none. It reorders
/// `values`.
double quantile(std::vector<double>& values, double share) {
  if (values.empty()) return 0;
  const auto position =
      values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
  std::ranges::nth_element(values, position);
  return *position;
}

const EnumNames<Scale>& scale_names() {
  static const EnumNames<Scale> names(
      "scale", {{Scale::raw, "raw"}, {Scale::standard, "standard"}, {Scale::logarithmic, "log"}});
  return names;
}

}  // namespace

OptionSpec scale_option(Scale default_scale) {
  return {.name = "scale",
          .help = "how the features are transformed",
          .default_value = scale_names().name(default_scale),
          .choices = scale_names().all()};
}

Scale parse_scale(std::string_view name) { return scale_names().parse(name); }

double Scaling::Column::apply(double value) const {
  if (!std::isfinite(value)) value = median;
  if (unit > 0) value = std::copysign(std::log(std::abs(value) + unit) - std::log(unit), value);
  return factor == 0 ? 0 : (value - centre) * factor;
}

Scaling::Scaling(const Matrix& training, Scale scale) : columns_(training.columns) {
  const auto rows = static_cast<double>(training.rows);
  std::vector<double> values;
  for (std::size_t index = 0; index < columns_.size(); ++index) {
    Column& column = columns_[index];
    values.clear();
    for (std::size_t row = 0; row < training.rows; ++row) {
      if (std::isfinite(training(row, index))) values.push_back(training(row, index));
    }
    column.median = quantile(values, 0.5);
    if (scale == Scale::raw) continue;
    if (scale == Scale::logarithmic) {
      std::erase(values, 0.0);
      for (double& value : values) value = std::abs(value);
      column.unit = quantile(values, unit_quantile);
    }
    values.clear();
    for (std::size_t row = 0; row < training.rows; ++row) {
      values.push_back(column.apply(training(row, index)));
    }
    const auto [low, high] = std::ranges::minmax(values);
    double mean = 0;
    double variance = 0;
    for (const double value : values) mean += value / rows;
    // Deviations are taken in units of the range, since their own squares might overflow.
    for (const double value : values) variance += std::pow((value - mean) / (high - low), 2) / rows;
    column.centre = mean;
    column.factor = 1 / ((high - low) * std::sqrt(variance));
    if (!std::isfinite(column.factor)) column.factor = 0;
  }
}

Matrix Scaling::apply(Matrix features) const {
  require_sound(features.columns == columns_.size());
  for (std::size_t row = 0; row < features.rows; ++row) {
    for (std::size_t index = 0; index < columns_.size(); ++index) {
      features(row, index) = columns_[index].apply(features(row, index));
    }
  }
  return features;
}

}  // namespace tourney::models
