#include "workers/minlp/repair/repair.hpp"

#include <algorithm>
#include <cmath>

#include "workers/minlp/model/verify.hpp"
#include "workers/minlp/repair/doubt.hpp"
#include "workers/minlp/repair/implied_bounds.hpp"

namespace tourney::workers::minlp {
namespace repair {
namespace {

/// Solvers leave up to this much where they mean 0.
constexpr double stray_value = 1e-7;
/// Its square is about the violation that solvers leave.
constexpr double lifted_value = 1e-4;
/// A repair that changes the objective by less than this share has kept it.
constexpr double kept_share = Tolerances{}.contradiction / 10;

struct Attempt {
  Check check;
  std::vector<double> point;

  [[nodiscard]] bool succeeded() const { return check.outcome == Check::Outcome::verified; }
};

Check failure(std::string reason) { return {Check::Outcome::violated, missing, std::move(reason)}; }

/// What an attempt does first with the values that are nearly 0.
enum class Strays : std::uint8_t {
  left,
  /// Where they balance each other in products, Newton's method can go far to keep that balance.
  held_at_zero,
  /// A product or a square has no slope at 0, so Newton's method cannot see that it could grow.
  lifted,
};

void treat(Strays strays, Range& range, double& value) {
  if (strays == Strays::left || std::abs(value) > stray_value) return;
  if (strays == Strays::lifted) {
    const bool downwards = value < 0 || range.upper <= 0;
    value = std::clamp(downwards ? -lifted_value : lifted_value, range.lower, range.upper);
  } else if (range.lower <= 0 && range.upper >= 0) {
    range = {0, 0};
    value = 0;
  }
}

Attempt attempt(const Model& model, std::vector<double> point, Strays strays, Effort& effort) {
  try {
    std::vector<Range> ranges = settle_choices(model, point);
    narrow_to_implied_bounds(model, ranges, point);
    for (std::size_t index = 0; index < point.size(); ++index) {
      treat(strays, ranges[index], point[index]);
    }
    Iterate polished = polish(model, ranges, point, effort);
    require_certain_objective(model, ranges, polished, effort);
    const Check check = verify_point(model, polished.point, {});
    if (check.outcome == Check::Outcome::verified) return {check, std::move(polished.point)};
    return {failure("once it is repaired, " + check.reason), {}};
  } catch (const Unrepairable& error) {
    return {failure(error.what()), {}};
  }
}

/// The first attempt that keeps the objective, or else the one that changes it least.
Attempt best_attempt(const Model& model, const std::vector<double>& values) {
  const double before = model.objective.value(values, model.graph.evaluate(values));
  const auto change = [&](const Attempt& made) {
    return made.succeeded() ? std::abs(made.check.objective - before) : infinity;
  };
  Effort effort;
  Attempt best = attempt(model, values, Strays::left, effort);
  for (const Strays strays : {Strays::held_at_zero, Strays::lifted}) {
    if (change(best) <= kept_share * std::max(1.0, std::abs(before))) break;
    Attempt next = attempt(model, values, strays, effort);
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
