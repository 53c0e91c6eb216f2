#include "workers/minlp/repair/repair.hpp"

#include <fmt/format.h>

#include <cmath>

#include "workers/minlp/model/verify.hpp"
#include "workers/minlp/repair/doubt.hpp"
#include "workers/minlp/repair/implied_bounds.hpp"

namespace tourney::minlp {
namespace {

/// A tenth of what a contradiction takes, since at a cusp of order k the estimate is k times too
/// low.
constexpr double most_objective_doubt = Tolerances{}.contradiction / 10;

std::vector<double> repaired(const Model& model, std::vector<double> point) {
  repair::Effort effort;
  std::vector<repair::Range> ranges = repair::settle_choices(model, point);
  repair::narrow_to_implied_bounds(model, ranges, point);
  repair::Iterate polished = repair::polish(model, ranges, point, effort);
  const double doubt = repair::objective_doubt(model.sense, ranges, polished, effort);
  if (doubt <= most_objective_doubt * std::max(1.0, std::abs(polished.near.objective.value))) {
    return std::move(polished.point);
  }
  throw repair::Unrepairable(fmt::format(
      "rounding error in the constraints alone can move its objective by {:.2g}", doubt));
}

}  // namespace

Check repair_point(const Model& model, std::vector<double>& values) {
  const auto failure = [](std::string reason) {
    return Check{Check::Outcome::violated, missing, std::move(reason)};
  };
  if (!model.unexpressed.empty()) return failure("the model has " + model.unexpressed);
  if (values.size() != model.variables.size() ||
      !std::ranges::all_of(values, [](double value) { return std::isfinite(value); })) {
    return verify_point(model, values, {});
  }
  try {
    std::vector<double> point = repaired(model, values);
    Check check = verify_point(model, point, {});
    if (check.outcome != Check::Outcome::verified) return failure("once repaired, " + check.reason);
    values = std::move(point);
    return check;
  } catch (const repair::Unrepairable& error) {
    return failure(error.what());
  }
}

}  // namespace tourney::minlp
