#include "workers/minlp/repair/objective_error.hpp"

#include <fmt/format.h>

#include <cmath>

#include "results/record/limits.hpp"
#include "workers/minlp/repair/saddle_system.hpp"
#include "workers/minlp/repair/step.hpp"

// This is first-order sensitivity analysis. Least squares give a Lagrange multiplier for each
// active constraint. The multipliers times the violations that noise may hide estimate the
// objective's error. A large estimate is tested by a small step, since at a double root it is far
// too high.

namespace tourney::workers::minlp::repair {
namespace {

/// The limit is a tenth of the audit's tolerance for a contradiction, since at a cusp of order k
/// the estimate is k times too low.
constexpr double max_objective_error = Tolerances{}.contradiction / 10;
/// A probe must change the rows by this many times their shortfalls, as it has noise of its own.
constexpr double clear_change = 3;

/// A constraint is active if it is violated, or met by less than its noise.
struct ActiveRow {
  std::size_t index = 0;
  /// The objective gets worse by this much as the constraint's value rises by 1.
  double multiplier = 0;
};

/// Holds what it would cost, to first order, to meet every constraint beyond its noise.
struct ErrorEstimate {
  double cost = 0;
  std::vector<ActiveRow> rows;
  /// This is the shortest step that does so.
  std::vector<double> step;
};

ErrorEstimate first_order_error(const Model& model, const Iterate& polished, WorkBudget& budget) {
  const auto& [point, near] = polished;
  const Metric metric(near, point, 0);
  ErrorEstimate error;
  std::vector<std::vector<Term>> rows;
  std::vector<Wide> diagonal(point.size(), 1);
  for (std::size_t index = 0; index < model.constraints.size(); ++index) {
    const Tangent& row = near.rows[index];
    const double slack = std::min(-row.room.lower, row.room.upper);
    if (metric.length(index) == 0 || slack > row.noise()) continue;
    error.rows.push_back({index, 0});
    rows.push_back(metric.scaled(row.slopes, metric.length(index)));
    // The noisier a row, the more it would magnify the rounding error of its multiplier.
    diagonal.push_back(min_damping +
                       std::pow(std::min(1.0, row.noise() / metric.length(index)), 2));
  }
  if (rows.empty()) return error;

  SaddleSystem system(point.size(), rows, budget);
  if (!system.factorise(diagonal)) {
    throw Unrepairable("its constraints are too nearly dependent to vouch for its objective");
  }
  std::vector<Wide> gradient(diagonal.size());
  for (const Term& slope : metric.scaled(near.objective.slopes, sign_of(model.sense))) {
    gradient[slope.variable] = slope.coefficient;
  }
  const std::vector<Wide> multipliers = system.solve(gradient);
  std::vector<Wide> shifts(diagonal.size());
  for (std::size_t position = point.size(); position < shifts.size(); ++position) {
    auto& [index, multiplier] = error.rows[position - point.size()];
    const Tangent& row = near.rows[index];
    multiplier = static_cast<double>(multipliers[position]) / metric.length(index);
    const double shortfall = (multiplier > 0 ? row.room.lower : -row.room.upper) + row.noise();
    if (shortfall <= 0) continue;
    error.cost += std::abs(multiplier) * shortfall;
    shifts[position] = std::copysign(shortfall, multiplier) / metric.length(index);
  }
  const std::vector<Wide> step = system.solve(shifts);
  for (std::size_t index = 0; index < point.size(); ++index) {
    error.step.push_back(static_cast<double>(step[index]) * metric.unit(index));
  }
  return error;
}

}  // namespace

void require_certain_objective(const Model& model, const std::vector<Range>& ranges,
                               Iterate polished, WorkBudget& budget) {
  std::vector<double>& point = polished.point;
  Linearisation& near = polished.near;
  // A variable that is at one of its bounds stays there.
  for (Tangent& row : near.rows) {
    for (Term& slope : row.slopes) {
      const Range range = ranges[slope.variable];
      const double value = point[slope.variable];
      if (value == range.lower || value == range.upper) slope.coefficient = 0;
    }
  }
  const ErrorEstimate error = first_order_error(model, polished, budget);
  const double allowed = max_objective_error * std::max(1.0, std::abs(near.objective.value));
  if (error.cost <= allowed) return;

  // Right at a double root the slope is near 0 and the estimate far too high. There the part of the
  // step that is allowed already changes the rows by much more than their noise.
  for (std::size_t index = 0; index < point.size(); ++index) {
    point[index] += error.step[index] * allowed / error.cost;
  }
  const Linearisation probe = linearise(model, ranges, {}, point, budget);
  double change = 0;
  for (const auto& [index, multiplier] : error.rows) {
    change += multiplier * (probe.rows[index].value - near.rows[index].value);
  }
  if (std::abs(change) > clear_change * error.cost) return;
  throw Unrepairable(fmt::format(
      "rounding error in the constraints alone may move its objective by {:.2g}", error.cost));
}

}  // namespace tourney::workers::minlp::repair
