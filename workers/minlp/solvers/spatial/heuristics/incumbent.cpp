#include "workers/minlp/solvers/spatial/heuristics/incumbent.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "workers/minlp/model/verify.hpp"

// A candidate is checked twice. The reformulation rejects most cheaply, with tolerances that suit
// each constraint's scale. What passes goes to the verifier on the original model, whose objective
// value is the one reported.

namespace tourney::workers::minlp {
namespace {

/// This is ten times stricter than a campaign's default check, so that solutions pass it safely.
constexpr double feasibility = 1e-6;
/// Rounding alone can take this share of a tolerance.
constexpr double rounding_share = 1e-7;
/// No tolerance is less than this, which the LP and NLP solvers could not meet.
constexpr double min_tolerance = 1e-13;

/// A restriction's tolerance grows in proportion once its value passes the inverse of this.
constexpr double large_value_scale = 1e-3;
/// A point that gains less than this share of the gap tolerance is not worth verifying and
/// reporting.
constexpr double min_improvement_share = 1e-3;

/// Returns the absolute gap that the limits allow at this objective value.
double gap_at(double value, const Limits& limits) {
  return std::max(limits.gap * (std::abs(value) + gap_epsilon), limits.absolute_gap);
}

/// Returns a restriction's tolerance. It shrinks where all terms are small, since the usual one
/// would let any point pass there.
double tolerance_for(Index variable, const Reformulation& problem) {
  const Definition& definition = problem.definitions[variable];
  double size = definition.nonlinear() ? definition.image(problem.box).magnitude() : 0;
  if (definition.operation == Operation::sum) {
    for (const Term& term : definition.terms) {
      size += (term.coefficient * problem.box[term.variable]).magnitude();
    }
  }
  return size > 0 ? std::clamp(feasibility * size, min_tolerance, feasibility) : feasibility;
}

}  // namespace

Incumbent::Incumbent(const Model& model, const Reformulation& problem, SolveContext& context)
    : model_(model), problem_(problem), context_(context) {
  for (const Restriction& restriction : problem.restrictions) {
    tolerances_.push_back(restriction.implied ? infinity
                                              : tolerance_for(restriction.variable, problem));
  }
}

void Incumbent::snap_trial() {
  for (Index variable = 0; variable < problem_.originals; ++variable) {
    double& value = trial_[variable];
    const Variable& declared = model_.variables[variable];
    if (declared.semicontinuous) {
      const double on = Interval{declared.lower, declared.upper}.clamp(value);
      value = std::abs(on - value) < std::abs(value) ? on : 0;
    }
    value = problem_.box[variable].clamp(declared.integer ? std::round(value) : value) + 0.0;
  }
  for (const auto& [order, members] : model_.ordered_sets) {
    const auto used = std::ranges::count_if(members, [&](Index of) { return trial_[of] != 0; });
    if (std::cmp_less_equal(used, order)) continue;
    for (const Index member : members) {
      if (std::abs(trial_[member]) <= feasibility) trial_[member] = 0;
    }
  }
}

bool Incumbent::trial_holds(double share) const {
  for (std::size_t index = 0; index < tolerances_.size(); ++index) {
    const Restriction& restriction = problem_.restrictions[index];
    const double value = trial_[restriction.variable];
    const double allowed =
        share * tolerances_[index] * std::max(1.0, large_value_scale * std::abs(value));
    if (!restriction.implied && !(restriction.range.excess(value) <= allowed)) return false;
  }
  return true;
}

bool Incumbent::offer(std::span<const double> point) {
  trial_.assign(point.begin(), point.begin() + problem_.originals);
  snap_trial();
  problem_.complete(trial_);
  const double estimate = trial_[problem_.objective];
  if (!(estimate < (exists() ? value_ - min_improvement_share * tolerance() : infinity)))
    return false;
  // A point that beats the dual bound by more than the default gap must not owe that to a
  // tolerance.
  const bool too_good = estimate < proven_ - gap_at(estimate, Limits{});
  if (!trial_holds(too_good ? rounding_share : 1)) return false;

  trial_.resize(problem_.originals);
  for (Index variable = 0; variable < problem_.originals; ++variable) {
    trial_[variable] *= problem_.units[variable];
  }
  const Check check = verify_point(model_, trial_, {.feasibility = feasibility});
  const double value = sign_of(model_.sense) * check.objective;
  if (check.outcome != Check::Outcome::verified || value >= value_) return false;
  seen_above_range_ = seen_above_range_ || value >= solver_infinity;
  seen_below_range_ = seen_below_range_ || value <= -solver_infinity;
  if (std::abs(value) >= solver_infinity) return false;
  value_ = value;
  solution_ = trial_;
  context_.report_incumbent(check.objective);
  return true;
}

Point Incumbent::point() const {
  Point point = solution_;
  for (Index variable = 0; variable < problem_.originals; ++variable)
    point[variable] /= problem_.units[variable];
  problem_.complete(point);
  return point;
}

double Incumbent::cutoff() const {
  return problem_.integer[problem_.objective] ? std::round(value_) - 1 : value_;
}

double Incumbent::tolerance() const { return gap_at(value_, context_.limits()); }

bool Incumbent::excludes(double bound) {
  if (bound == infinity) return true;
  const double worthless = seen_above_range_ ? solver_infinity : infinity;
  if (bound < (exists() ? value_ - tolerance() : worthless)) return false;
  leave_out(bound);
  return true;
}

}  // namespace tourney::workers::minlp
