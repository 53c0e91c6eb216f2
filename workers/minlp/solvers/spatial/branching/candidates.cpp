#include "workers/minlp/solvers/spatial/branching/candidates.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "workers/minlp/solvers/spatial/branching/violations.hpp"

namespace tourney::workers::minlp {
namespace {

/// Farther out, an LP can no longer tell the two halves apart.
constexpr double farthest_split = 1e15;

/// What cuts can mend hardly calls for branching.
constexpr double convex_discount = 1e-3;

bool can_split(Interval range) {
  return !(range.width() <= 1e-10 * std::max(1e-3, std::abs(range.clamp(0)))) &&
         std::abs(range.clamp(0)) < farthest_split;
}

Branching split(const Reformulation& problem, Index variable, Interval range, double at) {
  const bool integer = problem.integer[variable];
  if (integer) at = std::min(std::floor(at), range.upper - 1);
  return {{{{{variable, {-infinity, at}}}, {{variable, {integer ? at + 1 : at, infinity}}}}}};
}

/// The part of `range` to split in. Of a vast one it is the part near zero, so that the splits move
/// outwards geometrically.
Interval near_part(Interval range) {
  const double centre = range.clamp(0);
  const double reach = std::max(1.0, std::abs(centre));
  if (range.width() <= 1e5 * reach) return range;
  return meet(range, {centre - 50 * reach, centre + 50 * reach});
}

/// How much of its width at the root a variable has left.
double width_share(Interval range, Interval root) {
  if (!range.bounded()) return 2;
  const double whole_width = std::min(root.width(), 10 * std::max(1.0, range.magnitude()));
  return range.width() / whole_width;
}

/// `cause` is the definition that is most violated among those it is an operand of.
double split_point(const Definition& cause, Index variable, Interval range, double value,
                   Strategy::SplitPoint rule) {
  const bool curve = cause.operation == Operation::curve;
  const bool turns_at_zero =
      curve ? cause.curve.is_power() && !cause.curve.is_square() &&
                  (cause.curve.exponent < 1 || cause.is(Curve::Kind::odd_power))
            : cause.operation == Operation::quotient && cause.right() == variable;
  const bool lopsided = std::min(-range.lower, range.upper) < 0.01 * range.width();
  if (turns_at_zero && range.lower < 0 && range.upper > 0 &&
      (!lopsided || !curve || cause.curve.exponent < 1)) {
    return 0;
  }
  range = near_part(range);
  const Interval inner{range.lower + 0.15 * range.width(), range.upper - 0.15 * range.width()};
  if (rule == Strategy::SplitPoint::midpoint) return range.middle();
  if (rule == Strategy::SplitPoint::min_area && curve) {
    if (const auto at = least_area_point(cause.curve, range)) return inner.clamp(*at);
  }
  return inner.clamp(range.clamp(value) + 0.3 * (range.middle() - range.clamp(value)));
}

}  // namespace

std::vector<Index> fractional_integers(const Reformulation& problem, const Point& point,
                                       double tolerance) {
  std::vector<Index> found;
  for (Index variable = 0; variable < problem.originals; ++variable) {
    if (problem.integer[variable] &&
        std::abs(point[variable] - std::round(point[variable])) > tolerance) {
      found.push_back(variable);
    }
  }
  return found;
}

std::optional<Branching> disjunction_at(const Model& model, const Point& point, const Box& box) {
  const auto size = [&](Index variable) { return std::abs(box[variable].clamp(point[variable])); };
  for (const OrderedSet& set : model.ordered_sets) {
    std::vector<std::size_t> positions;
    for (std::size_t index = 0; index < set.members.size(); ++index) {
      if (size(set.members[index]) > 1e-9) positions.push_back(index);
    }
    if (positions.empty() || positions.back() - positions.front() < set.order) continue;
    // A window of the set's order starts either before this place or from it on.
    const std::size_t from = (positions.front() + positions.back() - set.order) / 2 + 1;
    Branching branching;
    std::array<double, 2> loss{};
    for (std::size_t index = 0; index < set.members.size(); ++index) {
      if (index >= from && index + 1 < from + set.order) continue;
      const std::size_t child = index < from ? 1 : 0;
      branching.children[child].push_back({set.members[index], {0, 0}});
      loss[child] += size(set.members[index]);
    }
    branching.first = loss[0] <= loss[1] ? 0 : 1;
    return branching;
  }
  for (Index variable = 0; variable < model.variables.size(); ++variable) {
    const Variable& declared = model.variables[variable];
    if (!declared.semicontinuous || size(variable) <= 1e-9) continue;
    const Interval on{declared.lower, declared.upper};
    const double shortfall = on.excess(box[variable].clamp(point[variable]));
    if (shortfall <= 1e-9) continue;
    return Branching{{{{{variable, {0, 0}}}, {{variable, on}}}},
                     shortfall < size(variable) ? 1U : 0U};
  }
  return std::nullopt;
}

std::vector<Branching> integer_branchings(const Reformulation& problem, const Point& point,
                                          double tolerance) {
  std::vector<Branching> branchings;
  for (const Index variable : fractional_integers(problem, point, tolerance)) {
    const double fraction = point[variable] - std::floor(point[variable]);
    Branching& branching = branchings.emplace_back(split(problem, variable, {}, point[variable]));
    branching.first = fraction > 0.4 ? 1 : 0;
    branching.amounts = {fraction, 1 - fraction};
    branching.urgency = std::min(fraction, 1 - fraction);
  }
  return branchings;
}

SpatialBranchings spatial_branchings(const Reformulation& problem, const Relaxation& relaxation,
                                     const Box& box, const Box& root, const Strategy& strategy) {
  std::vector<Violation> violations = faults_of(problem, relaxation, box);
  SpatialBranchings found;
  double largest_distance = 0;
  double largest_cost = 1e-300;
  for (Violation& violation : violations) {
    violation.distance *= violation.convex ? convex_discount : 1;
    violation.cost *= violation.convex ? convex_discount : 1;
    largest_distance = std::max(largest_distance, violation.distance);
    largest_cost = std::max(largest_cost, violation.cost);
  }
  std::ranges::stable_sort(violations, std::greater<>(), &Violation::distance);
  found.convex = violations.empty() || violations.front().convex;

  const bool plain = strategy.branching == Strategy::Branching::violation;
  std::map<Index, Branching> by_variable;
  for (const Violation& violation : violations) {
    const Definition& definition = problem.definitions[violation.auxiliary];
    const auto share_of = [&](Index of) {
      return can_split(box[of]) ? width_share(box[of], root[of]) : 0;
    };
    const double widest = std::max(share_of(definition.left()), share_of(definition.right()));
    for (const auto& [variable, coefficient] : definition.terms) {
      if (share_of(variable) == 0) continue;
      const double share = share_of(variable) / widest;
      const auto [entry, fresh] = by_variable.try_emplace(variable);
      Branching& branching = entry->second;
      if (fresh) {
        const double value = relaxation.point()[variable];
        const double at = split_point(definition, variable, box[variable], value, strategy.point);
        branching = split(problem, variable, box[variable], at);
        branching.first = value > at ? 1 : 0;
      }
      const double weight =
          violation.distance / largest_distance + 10 * violation.cost / largest_cost;
      branching.urgency = plain ? std::max(branching.urgency, share * violation.distance)
                                : branching.urgency + share * weight;
      for (double& amount : branching.amounts)
        amount = problem.integer[variable]
                     ? 0.5
                     : amount + share * (violation.cost + 0.01 * violation.distance);
    }
  }
  for (auto& [variable, branching] : by_variable) found.all.push_back(std::move(branching));
  return found;
}

void weigh_in(std::vector<Branching> spatial, const Reformulation& problem,
              std::vector<Branching>& fractional) {
  double max = 0;
  for (const Branching& branching : spatial) max = std::max(max, branching.urgency);
  std::map<Index, std::size_t> positions;
  for (const Branching& branching : fractional)
    positions.emplace(branching.variable(), positions.size());
  for (Branching& branching : spatial) {
    if (!problem.integer[branching.variable()]) continue;
    branching.urgency /= max;
    if (const auto same = positions.find(branching.variable()); same != positions.end()) {
      fractional[same->second].urgency += branching.urgency;
    } else {
      fractional.push_back(std::move(branching));
    }
  }
}

std::optional<Branching> blind_branching(const Reformulation& problem, const Box& box,
                                         const Box& root) {
  std::optional<Index> widest;
  double max = 0;
  const auto consider = [&](Index variable) {
    if (!can_split(box[variable])) return;
    const double share = width_share(box[variable], root[variable]);
    if (share <= max) return;
    max = share;
    widest = variable;
  };
  for (Index variable = 0; variable < problem.size(); ++variable) {
    const Definition& definition = problem.definitions[variable];
    if (variable < problem.originals && problem.integer[variable]) consider(variable);
    if (!definition.nonlinear()) continue;
    for (const Term& operand : definition.terms) consider(operand.variable);
  }
  if (!widest) return std::nullopt;
  return split(problem, *widest, box[*widest], near_part(box[*widest]).middle());
}

}  // namespace tourney::workers::minlp
