#include "workers/minlp/solvers/spatial/heuristics/sequential_lp.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

// Penalty successive linear programming (Zhang, Kim and Lasdon, 1985). Each step minimises the
// linearised objective plus the penalised violations of the linearised constraints, within a trust
// region, and is kept if the true sum falls too.

namespace tourney::workers::minlp {
namespace {

/// A constraint holds within this, or a share of its large value. Both are a tenth of what the
/// incumbent allows.
constexpr double slp_tolerance = 1e-7;
constexpr double slp_relative_tolerance = 1e-10;
/// A variable's first trust radius is a share of its size: a large one to search, and a small one
/// to restore. A variable that occurs only linearly gets this many times its size.
constexpr double searching_radius_share = 0.5;
constexpr double restoring_radius_share = 0.02;
constexpr double linear_radius_factor = 1e3;
/// A step is kept if it gains the first of these shares of what its LP promised. The radii shrink
/// below the second, and may grow above the third.
constexpr double min_agreement = 0.02;
constexpr double poor_agreement = 0.25;
constexpr double good_agreement = 0.6;
constexpr double refused_radius_share = 0.3;
/// A step that uses this share of its radius was stopped by it.
constexpr double radius_reached_share = 0.9;
/// A point is stationary if its LP promises less than this share of the merit. While restoring, the
/// merit must vanish, so a far larger share is too little.
constexpr double stationary_gain_share = 1e-6;
constexpr double stationary_violation_share = 1e-3;
/// The objective starts with this weight, where each constraint has 1 for the same steepness.
constexpr double first_objective_weight = 0.3;
/// The weight halves whenever a step's LP keeps more than this share of the violation.
constexpr double kept_violation_share = 0.9;
/// At an infeasible stationary point the violated constraints get this much dearer, up to so many
/// times.
constexpr double penalty_growth = 10;
constexpr int max_penalty_raises = 3;
/// A search that takes more steps has probably ended because its radii became small.
constexpr int max_vertex_steps = 10;
/// Restoring goes on while every so many steps cut the violation to this share, up to a limit.
constexpr int restoring_steps_per_check = 10;
constexpr double max_restored_share = 0.6;
constexpr int max_restoring_steps = 200;
/// The last steps are solved in this unit, which makes the LP's tolerances that much finer.
constexpr double restoring_unit = 1e-2;
/// A vertical tangent is given this slope, and a flat constraint this steepness.
constexpr double max_slp_slope = 1e7;
constexpr double min_steepness = 1e-3;
/// A start where the problem is undefined moves inwards by this share of each variable's size.
constexpr double nudge_share = 1e-2;
/// An LP that takes more pivots for each row and column is cycling.
constexpr int slp_pivots_per_dimension = 5;
/// These estimate microseconds: for each variable that is evaluated, and each entry that is read.
constexpr double work_per_evaluation = 0.08;
constexpr double slp_work_per_effort = 0.002;

/// Returns the distance over which a variable changes appreciably.
double size_of_move(double value, Interval range) {
  // Near zero the value says nothing, so a share of the range serves, unless that is only a loose
  // bound.
  constexpr double smallest_share_of_range = 0.05;
  constexpr double widest_range = 1e4;
  const double floor =
      std::max(1.0, smallest_share_of_range * std::min(range.width(), widest_range));
  return std::min(range.width(), std::max(std::abs(value), range.bounded() ? floor : 1));
}

double usable_slope(double slope) {
  return std::isnan(slope) ? 0 : std::clamp(slope, -max_slp_slope, max_slp_slope);
}

}  // namespace

SequentialLp::SequentialLp(const Reformulation& problem, const Box& box,
                           const std::atomic<bool>& stop)
    : problem_(problem),
      stop_(stop),
      left_(remainder_in(problem, box, stop)),
      simplex_(stop),
      columns_(left_.inputs.size() + 2 * left_.ranges.size()),
      steps_(columns_.size()),
      basis_(columns_.size(), Hold::between),
      bends_(left_.inputs.size()),
      work_(left_.work) {
  std::iota(columns_.begin(), columns_.end(), 0);
  basis_.resize(columns_.size() + left_.ranges.size(), Hold::slack);
  for (std::size_t row = 0; row < left_.ranges.size(); ++row)
    rows_.push_back(linearised_.emplace_back(std::make_shared<Row>()));
  if (!left_.derivatives) return;
  for (const auto& [row, column] : left_.derivatives->hessian_entries())
    bends_[row] = bends_[column] = true;
}

double SequentialLp::work() const { return work_ + slp_work_per_effort * simplex_.effort(); }

double SequentialLp::merit(const Point& point, double objective_weight) const {
  double sum = objective_weight * point[problem_.objective];
  for (std::size_t row = 0; row < left_.ranges.size(); ++row) {
    const double value = point[left_.outputs[row]];
    if (!std::isfinite(value)) return infinity;
    sum += penalties_[row] * std::max(0.0, left_.ranges[row].excess(value));
  }
  return std::isfinite(sum) ? sum : infinity;
}

bool SequentialLp::violates(const Point& point, std::size_t row) const {
  const double value = point[left_.outputs[row]];
  return !(left_.ranges[row].excess(value) <=
           std::max(slp_tolerance, slp_relative_tolerance * std::abs(value)));
}

bool SequentialLp::feasible(const Point& point) const {
  for (std::size_t row = 0; row < left_.ranges.size(); ++row) {
    if (violates(point, row)) return false;
  }
  return true;
}

void SequentialLp::set_radii(const Point& point, double share) {
  radii_.clear();
  for (const Index input : left_.inputs) {
    radii_.push_back((bends_[radii_.size()] ? share : linear_radius_factor) *
                     size_of_move(point[input], problem_.box[input]));
  }
  last_steps_.assign(radii_.size(), 0);
}

bool SequentialLp::begin(const Box& box, Point& point, double radius_share) {
  for (Index variable = 0; variable < problem_.originals; ++variable)
    point[variable] = box[variable].clamp(point[variable]);
  problem_.complete(point);
  if (!left_.derivatives) return false;
  penalties_.assign(left_.ranges.size(), 1);
  if (merit(point, 1) == infinity) {
    for (const Index input : left_.inputs) {
      const double nudge = nudge_share * size_of_move(point[input], box[input]);
      point[input] += point[input] + nudge < box[input].upper ? nudge : -nudge;
    }
    problem_.complete(point);
    if (merit(point, 1) == infinity) return false;
  }
  left_.derivatives->differentiate(point);
  const auto steepness = [&](Index output) {
    double largest = min_steepness;
    const std::vector<int>& support = left_.derivatives->support(output);
    for (std::size_t entry = 0; entry < support.size(); ++entry) {
      const Index input = left_.inputs[support[entry]];
      largest =
          std::max(largest, std::abs(usable_slope(left_.derivatives->gradient(output)[entry])) *
                                size_of_move(point[input], problem_.box[input]));
    }
    return largest;
  };
  for (std::size_t row = 0; row < penalties_.size(); ++row)
    penalties_[row] = 1 / steepness(left_.outputs[row]);
  objective_weight_ = first_objective_weight / steepness(problem_.objective);
  set_radii(point, radius_share);
  return true;
}

void SequentialLp::raise_penalties(const Point& point) {
  for (std::size_t row = 0; row < penalties_.size(); ++row) {
    if (violates(point, row)) penalties_[row] *= penalty_growth;
  }
  set_radii(point, searching_radius_share);
}

void SequentialLp::linearise(const Box& box, const Point& point, double unit) {
  Derivatives& derivatives = *left_.derivatives;
  derivatives.differentiate(point);
  const auto write_gradient = [&](Index output, double factor, std::vector<Term>& terms) {
    terms.clear();
    const std::vector<int>& support = derivatives.support(output);
    for (std::size_t entry = 0; entry < support.size() && factor != 0; ++entry) {
      const double slope = usable_slope(derivatives.gradient(output)[entry]);
      if (slope != 0) terms.push_back({static_cast<Index>(support[entry]), factor * slope});
    }
  };
  write_gradient(problem_.objective, objective_weight_, cost_);
  Index column = 0;
  for (const Index input : left_.inputs) {
    steps_[column] = {std::max(box[input].lower - point[input], -radii_[column]) / unit,
                      std::min(box[input].upper - point[input], radii_[column]) / unit};
    // A step that the last trust region stopped starts from zero, to stay short.
    if (objective_weight_ == 0 && basis_[column] != Hold::slack) basis_[column] = Hold::between;
    ++column;
  }
  for (std::size_t index = 0; index < left_.ranges.size(); ++index) {
    const Index body = left_.outputs[index];
    Row& row = *linearised_[index];
    write_gradient(body, 1, row.terms);
    row.range = {(left_.ranges[index].lower - point[body]) / unit,
                 (left_.ranges[index].upper - point[body]) / unit};
    // A linear constraint that holds is kept holding.
    const bool elastic = left_.curved[body] || violates(point, index);
    if (!elastic) row.range = hull(row.range, {0, 0});
    for (const double sign : {1.0, -1.0}) {
      const bool needed = elastic && std::isfinite(sign > 0 ? row.range.lower : row.range.upper);
      steps_[column] = needed ? non_negative : Interval{0, 0};
      row.terms.push_back({column, sign});
      cost_.push_back({column++, penalties_[index]});
    }
  }
}

void SequentialLp::adapt_radii(double agreement, double unit) {
  double used = 0;
  for (std::size_t column = 0; column < radii_.size(); ++column) {
    if (bends_[column] && radii_[column] > 0)
      used = std::max(used, unit * std::abs(answer_.values[column]) / radii_[column]);
  }
  for (std::size_t column = 0; column < radii_.size(); ++column) {
    if (!bends_[column]) continue;
    const double step = unit * answer_.values[column];
    double& radius = radii_[column];
    if (agreement < min_agreement) {
      radius *= refused_radius_share * used;
      continue;
    }
    // A variable that turns round has passed its optimum.
    const bool reached = std::abs(step) >= radius_reached_share * radius;
    if (agreement < poor_agreement || (reached && step * last_steps_[column] < 0)) {
      radius /= 2;
    } else if (agreement > good_agreement && reached) {
      radius *= 2;
    }
    last_steps_[column] = step;
  }
}

SequentialLp::Outcome SequentialLp::step(const Box& box, Point& point, double unit) {
  work_ += work_per_evaluation * problem_.size();
  linearise(box, point, unit);
  answer_.values.assign(columns_.size(), 0);
  simplex_.load(columns_, rows_, cost_, steps_, basis_);
  simplex_.solve(LpMethod::dual, slp_pivots_per_dimension * static_cast<int>(basis_.size()),
                 infinity, basis_, answer_);
  if (answer_.status != LpAnswer::Status::optimal) return Outcome::failed;

  const double violation = merit(point, 0);
  const double before = violation + objective_weight_ * point[problem_.objective];
  const double promised = violation - unit * answer_.cost;
  if (promised <= (objective_weight_ == 0 ? stationary_violation_share * violation
                                          : stationary_gain_share * std::abs(before)))
    return Outcome::stationary;
  Point next = point;
  for (std::size_t column = 0; column < left_.inputs.size(); ++column) {
    const Index input = left_.inputs[column];
    next[input] = box[input].clamp(point[input] + unit * answer_.values[column]);
  }
  problem_.complete(next);
  const double agreement = (before - merit(next, objective_weight_)) / promised;
  adapt_radii(agreement, unit);
  if (agreement < min_agreement) return Outcome::refused;

  double kept = 0;
  for (std::size_t column = left_.inputs.size(); column < columns_.size(); ++column)
    kept += unit * answer_.values[column] * penalties_[(column - left_.inputs.size()) / 2];
  if (kept > std::max(slp_tolerance, kept_violation_share * violation)) objective_weight_ /= 2;
  point = std::move(next);
  return Outcome::moved;
}

bool SequentialLp::optimise(const Box& box, Point& point, int max_steps) {
  converged_ = left_.inputs.empty();
  if (!begin(box, point, searching_radius_share)) return left_.inputs.empty();
  for (int steps = 0, raises = 0; steps < max_steps && !stop_; ++steps) {
    const Outcome outcome = step(box, point, 1);
    if (outcome == Outcome::failed) break;
    if (outcome != Outcome::stationary) continue;
    const bool lp_feasible =
        std::all_of(answer_.values.begin() + std::ssize(left_.inputs), answer_.values.end(),
                    [](double violation) { return violation <= slp_tolerance; });
    converged_ = lp_feasible && steps <= max_vertex_steps;
    if (lp_feasible || ++raises > max_penalty_raises) break;
    raise_penalties(point);
  }
  return restore(box, point);
}

bool SequentialLp::restore(const Box& box, Point& point) {
  if (!begin(box, point, restoring_radius_share)) return left_.inputs.empty();
  objective_weight_ = 0;
  double checked = merit(point, 0);
  for (int steps = 1, raises = 0; !stop_ && !feasible(point); ++steps) {
    if (steps % restoring_steps_per_check == 0) {
      const double before = std::exchange(checked, merit(point, 0));
      if (!(checked < max_restored_share * before) || steps > max_restoring_steps) break;
    }
    const Outcome outcome = step(box, point, restoring_unit);
    if (outcome == Outcome::failed) break;
    if (outcome != Outcome::stationary) continue;
    if (++raises > max_penalty_raises) break;
    raise_penalties(point);
  }
  return feasible(point);
}

}  // namespace tourney::workers::minlp
