#include "workers/tsp/formats/scale.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/text/input_error.hpp"
#include "base/text/words.hpp"

namespace tourney::workers::tsp {
namespace {

/// A distance below this rounds to 0.
constexpr double rounding_radius = 0.5;
/// This many cities tell what holds for most, and cost less to test than the file does to read.
constexpr std::size_t crowding_sample = 31;
/// The scale that we suggest gives coordinates this many digits, which any solver's integers hold.
constexpr double suggested_digits = 6;

double squared_gap(const Point& a, const Point& b) {
  return std::pow(a[0] - b[0], 2) + std::pow(a[1] - b[1], 2) + std::pow(a[2] - b[2], 2);
}

/// Tells whether most cities have another one so near that only rounding decides their distance.
/// Cities at the very same point do not count, as that is intended.
bool crowded(const std::vector<Point>& points) {
  const std::size_t sample = std::min(points.size(), crowding_sample);
  std::size_t blurred = 0;
  for (std::size_t index = 0; index < sample; ++index) {
    const Point& city = points[index * points.size() / sample];
    blurred += std::ranges::any_of(points, [&](const Point& other) {
      return squared_gap(city, other) < rounding_radius * rounding_radius && other != city;
    });
  }
  return 2 * blurred > sample;
}

/// Returns a power of ten, at least 10, that gives the coordinates `suggested_digits` digits.
double suggested_factor(const std::vector<Point>& points) {
  double farthest = 0;
  for (const Point& point : points) farthest = std::max(farthest, squared_gap(point, points[0]));
  const double digits = std::ceil(std::log10(std::sqrt(farthest)));
  return std::pow(10, std::max(1.0, suggested_digits - digits));
}

}  // namespace

double read_scale(const Lines& lines, std::string_view value) {
  const auto scale = parse_number(value);
  if (!scale || !std::isfinite(*scale) || *scale <= 0) {
    lines.fail(fmt::format("SCALE must be a positive number such as 1000, not {}", excerpt(value)));
  }
  return *scale;
}

Cities scaled_cities(const std::filesystem::path& file, std::size_t line, Metric metric,
                     std::vector<Point> points, std::optional<double> scale) {
  const double factor = scale.value_or(1);
  if (has_angles(metric) && factor != 1) {
    throw InputError(file, line, "SCALE cannot apply to coordinates that are angles; remove it");
  }
  for (Point& point : points) point = {factor * point[0], factor * point[1], factor * point[2]};
  if (!has_angles(metric) && scale != 1 && crowded(points)) {
    throw InputError(
        file, line,
        fmt::format(
            "most cities are within {} of another, and such distances round to {}; put the "
            "line 'SCALE: {:.15g}' above the coordinates, or 'SCALE: 1' to keep them as they are",
            rounding_radius, metric == Metric::ceiling || metric == Metric::att ? 1 : 0,
            factor * suggested_factor(points)));
  }
  Cities cities(metric, std::move(points));
  if (!(cities.diameter_bound() <= std::numeric_limits<Distance>::max())) {
    throw InputError(file, line, "distances must fit 32 bits; scale the coordinates down");
  }
  return cities;
}

}  // namespace tourney::workers::tsp
