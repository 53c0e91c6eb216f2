#include "workers/minlp/repair/repair.hpp"

#include <algorithm>
#include <cmath>

#include "workers/minlp/model/verify.hpp"
#include "workers/minlp/repair/doubt.hpp"
#include "workers/minlp/repair/implied_bounds.hpp"

namespace tourney::minlp {
namespace repair {
namespace {

/// Solvers leave up to this much where they mean 0.
constexpr double stray_value = 1e-7;
/// A repair that changes the objective by less than this share has kept it.
constexpr double kept_share = Tolerances{}.contradiction / 10;

struct Attempt {
  Check check;
  std::vector<double> point;

  [[nodiscard]] bool succeeded() const { return check.outcome == Check::Outcome::verified; }
};

Check failure(std::string reason) { return {Check::Outcome::violated, missing, std::move(reason)}; }

/// Values of up to `zero` are held at 0 where their bounds allow.
Attempt attempt(const Model& model, std::vector<double> point, std::optional<double> zero,
                Effort& effort) {
  try {
    std::vector<Range> ranges = settle_choices(model, point);
    narrow_to_implied_bounds(model, ranges, point);
    for (std::size_t index = 0; zero && index < point.size(); ++index) {
      Range& range = ranges[index];
      if (std::abs(point[index]) > *zero || range.lower > 0 || range.upper < 0) continue;
      range = {0, 0};
      point[index] = 0;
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

/// Where small values balance each other in products, Newton's method can stray far to keep them
/// in balance, though they should all be 0. So that is tried if the objective is lost.
Attempt best_attempt(const Model& model, const std::vector<double>& values) {
  const double before = model.objective.value(values, model.graph.evaluate(values));
  const auto change = [&](const Attempt& made) {
    return made.succeeded() ? std::abs(made.check.objective - before) : infinity;
  };
  Effort effort;
  Attempt first = attempt(model, values, std::nullopt, effort);
  if (change(first) <= kept_share * std::max(1.0, std::abs(before))) return first;
  Attempt second = attempt(model, values, stray_value, effort);
  return change(second) < change(first) ? std::move(second) : std::move(first);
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

}  // namespace tourney::minlp
