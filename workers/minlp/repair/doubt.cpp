#include "workers/minlp/repair/doubt.hpp"

#include <fmt/format.h>

#include <cmath>

#include "results/record/limits.hpp"
#include "workers/minlp/repair/saddle_system.hpp"
#include "workers/minlp/repair/step.hpp"

namespace tourney::workers::minlp::repair {
namespace {

/// A tenth of a contradiction, since at a cusp of order k the estimate is k times too low.
constexpr double max_doubt = Tolerances{}.contradiction / 10;
/// A probe must change the rows by this many times their shortfalls, as it has noise of its own.
constexpr double clear_change = 3;

/// A constraint that is violated, or met by less than its noise.
struct ActiveRow {
  std::size_t index = 0;
  /// Its multiplier: how much worse the objective gets as its value rises by 1.
  double worth = 0;
};

/// What it would cost, to first order, to meet every constraint beyond its noise.
struct Doubt {
  double cost = 0;
  std::vector<ActiveRow> rows;
  /// The shortest step that does so.
  std::vector<double> step;
};

Doubt first_order_doubt(const Model& model, const Iterate& polished, Effort& effort) {
  const auto& [point, near] = polished;
  const Metric metric(near, point, 0);
  Doubt doubt;
  std::vector<std::vector<Term>> rows;
  std::vector<Wide> diagonal(point.size(), 1);
  for (std::size_t index = 0; index < model.constraints.size(); ++index) {
    const Tangent& row = near.rows[index];
    const double slack = std::min(-row.room.lower, row.room.upper);
    if (metric.length(index) == 0 || slack > row.noise()) continue;
    doubt.rows.push_back({index, 0});
    rows.push_back(metric.scaled(row.slopes, metric.length(index)));
    // The noisier a row, the more it would magnify the rounding error of its multiplier.
    diagonal.push_back(min_damping +
                       std::pow(std::min(1.0, row.noise() / metric.length(index)), 2));
  }
  if (rows.empty()) return doubt;

  SaddleSystem system(point.size(), rows, effort);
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
    auto& [index, worth] = doubt.rows[position - point.size()];
    const Tangent& row = near.rows[index];
    worth = static_cast<double>(multipliers[position]) / metric.length(index);
    const double shortfall = (worth > 0 ? row.room.lower : -row.room.upper) + row.noise();
    if (shortfall <= 0) continue;
    doubt.cost += std::abs(worth) * shortfall;
    shifts[position] = std::copysign(shortfall, worth) / metric.length(index);
  }
  const std::vector<Wide> step = system.solve(shifts);
  for (std::size_t index = 0; index < point.size(); ++index) {
    doubt.step.push_back(static_cast<double>(step[index]) * metric.unit(index));
  }
  return doubt;
}

}  // namespace

void require_certain_objective(const Model& model, const std::vector<Range>& ranges,
                               Iterate polished, Effort& effort) {
  std::vector<double>& point = polished.point;
  Linearisation& near = polished.near;
  for (Tangent& row : near.rows) {
    for (Term& slope : row.slopes) {
      const Range range = ranges[slope.variable];
      const double value = point[slope.variable];
      if (value == range.lower || value == range.upper) slope.coefficient = 0;
    }
  }
  const Doubt doubt = first_order_doubt(model, polished, effort);
  const double allowed = max_doubt * std::max(1.0, std::abs(near.objective.value));
  if (doubt.cost <= allowed) return;

  // Right at a double root the slope is near 0 and the estimate far too high. There the part of the
  // step that is allowed already changes the rows by much more than their noise.
  for (std::size_t index = 0; index < point.size(); ++index) {
    point[index] += doubt.step[index] * allowed / doubt.cost;
  }
  const Linearisation probe = linearise(model, ranges, {}, point, effort);
  double change = 0;
  for (const auto& [index, worth] : doubt.rows) {
    change += worth * (probe.rows[index].value - near.rows[index].value);
  }
  if (std::abs(change) > clear_change * doubt.cost) return;
  throw Unrepairable(fmt::format(
      "rounding error in the constraints alone may move its objective by {:.2g}", doubt.cost));
}

}  // namespace tourney::workers::minlp::repair
