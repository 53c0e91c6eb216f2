#include "workers/minlp/repair/repair.hpp"

#include <algorithm>
#include <cmath>

#include "workers/minlp/model/verify.hpp"
#include "workers/minlp/repair/implied_bounds.hpp"
#include "workers/minlp/repair/objective_error.hpp"

// A repair fixes the discrete choices, turns singleton rows into bounds, meets the remaining
// constraints by Newton's method, and checks that rounding error cannot move the objective much.
// Values near 0 can mislead Newton's method, so there are up to three attempts that treat them
// differently.

namespace tourney::workers::minlp {
namespace repair {
namespace {

/// Solvers leave up to this much where they mean 0.
constexpr double near_zero = 1e-7;
/// The square of this is about the violation that solvers leave.
constexpr double lifted_value = 1e-4;
/// A repair that changes the objective by less than this share has kept it.
constexpr double kept_share = Tolerances{}.contradiction / 10;

struct Attempt {
  Check check;
  std::vector<double> point;

  [[nodiscard]] bool succeeded() const { return check.outcome == Check::Outcome::verified; }
};

Check failure(std::string reason) { return {Check::Outcome::violated, missing, std::move(reason)}; }

/// Says what an attempt does first with the values that are nearly 0.
enum class NearZeros : std::uint8_t {
  left,
  /// Where they balance each other in products, Newton's method can go far to keep that balance.
  held_at_zero,
  /// A product or a square has no slope at 0, so Newton's method cannot see that it could grow.
  lifted,
};

void treat(NearZeros near_zeros, Range& range, double& value) {
  if (near_zeros == NearZeros::left || std::abs(value) > near_zero) return;
  if (near_zeros == NearZeros::lifted) {
    const bool downwards = value < 0 || range.upper <= 0;
    value = std::clamp(downwards ? -lifted_value : lifted_value, range.lower, range.upper);
  } else if (range.lower <= 0 && range.upper >= 0) {
    range = {0, 0};
    value = 0;
  }
}

Attempt attempt(const Model& model, std::vector<double> point, NearZeros near_zeros,
                WorkBudget& budget) {
  try {
    std::vector<Range> ranges = settle_choices(model, point);
    narrow_to_implied_bounds(model, ranges, point);
    for (std::size_t index = 0; index < point.size(); ++index) {
      treat(near_zeros, ranges[index], point[index]);
    }
    Iterate polished = polish(model, ranges, point, budget);
    require_certain_objective(model, ranges, polished, budget);
    const Check check = verify_point(model, polished.point, {});
    if (check.outcome == Check::Outcome::verified) return {check, std::move(polished.point)};
    return {failure("once it is repaired, " + check.reason), {}};
  } catch (const Unrepairable& error) {
    return {failure(error.what()), {}};
  }
}

/// Returns the first attempt that keeps the objective, or else the one that changes it least.
Attempt best_attempt(const Model& model, const std::vector<double>& values) {
  const double before = model.objective.value(values, model.graph.evaluate(values));
  const auto change = [&](const Attempt& made) {
    return made.succeeded() ? std::abs(made.check.objective - before) : infinity;
  };
  WorkBudget budget;
  Attempt best = attempt(model, values, NearZeros::left, budget);
  for (const NearZeros near_zeros : {NearZeros::held_at_zero, NearZeros::lifted}) {
    if (change(best) <= kept_share * std::max(1.0, std::abs(before))) break;
    Attempt next = attempt(model, values, near_zeros, budget);
    if (change(next) < change(best)) best = std::move(next);
  }
  return best;
}

}  // namespace
}  // namespace repair

Check repair_point(const Model& model, std::vector<double>& values) {
  if (!model.unexpressed.empty()) return repair::failure("the model has " + model.unexpressed);
  if (values.size() != model.variables.size() ||
      !std::ranges::all_of(values, [](double value) { return std::isfinite(value); })) {
    return verify_point(model, values, {});
  }
  repair::Attempt best = repair::best_attempt(model, values);
  if (best.succeeded()) values = std::move(best.point);
  return best.check;
}

}  // namespace tourney::workers::minlp
