#include "workers/minlp/repair/step.hpp"

#include <cmath>

#include "workers/minlp/repair/projection.hpp"
#include "workers/minlp/repair/saddle_system.hpp"

// The step is a projection onto the linearised constraints. They are scaled so that the worst
// violation is 1 and every row has length 1, and those that are far away are left out.

namespace tourney::workers::minlp::repair {
namespace {

/// Bounds and constraints that are farther than this many times the violation are left out, until
/// a step is long enough to reach them.
constexpr double first_reach = 1e4;
/// Rows that disagree share the disagreement by their noise. Missing one by its noise costs as much
/// as a step of this many times the violation.
constexpr double noise_price = 1e7;

Range within_reach(Range room, double unit, double reach) {
  Range range{room.lower / unit, room.upper / unit};
  if (range.lower < -reach) range.lower = -infinity;
  if (range.upper > reach) range.upper = infinity;
  return range;
}

Polyhedron linearised_region(const Linearisation& near, const Metric& metric,
                             const std::vector<Range>& ranges, const std::vector<double>& point,
                             double reach) {
  const double distance = metric.distance(near);
  Polyhedron region;
  region.ranges.resize(point.size());
  for (std::size_t index = 0; index < near.rows.size(); ++index) {
    const Tangent& row = near.rows[index];
    const double unit = metric.length(index) * distance;
    if (unit == 0 || row.noise() > reach * unit) continue;
    // A row that is met up to its noise is only kept from getting worse.
    const double excused = row.violation() > row.noise() ? 0 : row.violation();
    const double shift = row.room.lower > 0 ? -excused : excused;
    const Range range = within_reach({row.room.lower + shift, row.room.upper + shift}, unit, reach);
    if (std::isinf(range.lower) && std::isinf(range.upper)) continue;
    region.rows.push_back(metric.scaled(row.slopes, metric.length(index)));
    region.ranges.push_back(range);
    region.damping.push_back(min_damping + std::pow(row.noise() / (noise_price * unit), 2));
    for (const Term& term : region.rows.back()) {
      const Range allowed = ranges[term.variable];
      const double value = point[term.variable];
      region.ranges[term.variable] = within_reach({allowed.lower - value, allowed.upper - value},
                                                  metric.unit(term.variable) * distance, reach);
    }
  }
  return region;
}

}  // namespace

Metric::Metric(const Linearisation& near, const std::vector<double>& point, double floor) {
  for (const double value : point) units_.push_back(std::max(std::abs(value), floor));
  const auto limit_units = [&](const Tangent& function, double size) {
    for (const Term& slope : function.slopes) {
      double& unit = units_[slope.variable];
      unit = std::min(unit, std::max({1.0, floor, size}) / std::abs(slope.coefficient));
    }
  };
  limit_units(near.objective, std::abs(near.objective.value));
  for (const Tangent& row : near.rows) limit_units(row, row.size);
  for (const Tangent& row : near.rows) {
    Wide squares = 0;
    for (const Term& slope : row.slopes) {
      const Wide entry = slope.coefficient * units_[slope.variable];
      squares += entry * entry;
    }
    lengths_.push_back(static_cast<double>(std::sqrt(squares)));
  }
}

double Metric::distance(const Linearisation& near) const {
  double farthest = 0;
  for (std::size_t index = 0; index < near.rows.size(); ++index) {
    const Tangent& row = near.rows[index];
    if (lengths_[index] == 0 || row.violation() <= row.noise()) continue;
    farthest = std::max(farthest, row.violation() / lengths_[index]);
  }
  return farthest;
}

std::vector<Term> Metric::scaled(const std::vector<Term>& slopes, double divisor) const {
  std::vector<Term> terms;
  for (const Term& slope : slopes) {
    const double entry = slope.coefficient * units_[slope.variable] / divisor;
    if (entry != 0) terms.push_back({slope.variable, entry});
  }
  return terms;
}

std::vector<double> newton_step(const Linearisation& near, const Metric& metric,
                                const std::vector<Range>& ranges, const std::vector<double>& point,
                                WorkBudget& budget) {
  std::vector<double> step;
  for (double reach = first_reach;;) {
    step = project(linearised_region(near, metric, ranges, point, reach), budget);
    double length = 0;
    for (const double change : step) length = std::hypot(length, change);
    if (length <= reach) break;
    reach = first_reach * length;
  }
  const double distance = metric.distance(near);
  for (std::size_t index = 0; index < step.size(); ++index) {
    const bool real = std::abs(step[index]) > projection_error;
    step[index] = real ? step[index] * metric.unit(index) * distance : 0;
  }
  return step;
}

}  // namespace tourney::workers::minlp::repair
