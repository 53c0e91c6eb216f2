#include "workers/minlp/solvers/spatial/branching/candidates.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "workers/minlp/solvers/spatial/branching/violations.hpp"

// Proposes branchings. An integer is split around its fractional value, an ordered set in the
// middle of its nonzeros (Beale and Tomlin, 1970), and a semicontinuous variable into off and on. A
// violated auxiliary proposes its operands, with most weight on the one whose range has shrunk
// least.

namespace tourney::workers::minlp {
namespace {

/// Farther out, an LP can no longer tell the two halves apart.
constexpr double farthest_split = 1e15;

/// A convex violation counts for only this share of itself, since cuts can mend it without
/// branching.
constexpr double convex_discount = 1e-3;

/// A range is not split once its width is this share of its size, or of the floor if it is near
/// zero.
constexpr double min_split_width_share = 1e-10;
constexpr double split_size_floor = 1e-3;
/// A range is vast if it is this many times wider than its distance from zero, or than 1. It is
/// then split within `near_part_factor` times that distance.
constexpr double vast_width_factor = 1e5;
constexpr double near_part_factor = 50;
/// An unbounded range ranks above every bounded one, whose share is at most 1.
constexpr double unbounded_width_share = 2;
/// The root's width is capped at this multiple of a range's size, or a loose bound at the root
/// would make its variable look finished.
constexpr double max_root_width_factor = 10;
/// An inflection within this share of an end is no place to split, as one child would barely
/// shrink.
constexpr double lopsided_share = 0.01;
/// Each child gets at least this share of the range, so that both shrink and the search converges.
constexpr double min_child_share = 0.15;
/// Splitting at the LP's value cuts that point off, and at the middle balances the tree. The rule
/// `lp` goes this far from the one to the other.
constexpr double pull_to_middle = 0.3;
/// A set or a semicontinuous variable is branched on if it is violated by more than this, which is
/// far less than a solution is allowed.
constexpr double disjunction_tolerance = 1e-9;
/// The upper child goes first from a little below one half, since a one settles more than a zero.
constexpr double up_first_fraction = 0.4;
/// This only prevents a division by zero when no violation has a cost.
constexpr double min_cost_scale = 1e-300;
/// What a violation costs the bound counts this many times as much as its distance.
constexpr double cost_priority_weight = 10;
/// An integer operand is not fractional, so each child is credited with half a step.
constexpr double integer_operand_amount = 0.5;
/// A little of the distance keeps an amount positive where the multipliers are zero.
constexpr double distance_amount_weight = 0.01;

bool can_split(Interval range) {
  return !(range.width() <=
           min_split_width_share * std::max(split_size_floor, std::abs(range.clamp(0)))) &&
         std::abs(range.clamp(0)) < farthest_split;
}

Branching split(const Reformulation& problem, Index variable, Interval range, double at) {
  const bool integer = problem.integer[variable];
  if (integer) at = std::min(std::floor(at), range.upper - 1);
  return {{{{{variable, {-infinity, at}}}, {{variable, {integer ? at + 1 : at, infinity}}}}}};
}

/// Returns the part of `range` to split in. For a vast range that is the part near zero, so that
/// the splits move outwards geometrically.
Interval near_part(Interval range) {
  const double centre = range.clamp(0);
  const double reach = std::max(1.0, std::abs(centre));
  if (range.width() <= vast_width_factor * reach) return range;
  return intersect(range, {centre - near_part_factor * reach, centre + near_part_factor * reach});
}

/// Returns how much of its width at the root a variable has left.
double width_share(Interval range, Interval root) {
  if (!range.bounded()) return unbounded_width_share;
  const double whole_width =
      std::min(root.width(), max_root_width_factor * std::max(1.0, range.magnitude()));
  return range.width() / whole_width;
}

/// Returns where to split an operand whose LP value is `value`. `cause` is the most violated of the
/// definitions that use it. A pole or inflection at zero goes before the rule.
double split_point(const Definition& cause, Index variable, Interval range, double value,
                   Strategy::SplitPoint rule) {
  const bool curve = cause.operation == Operation::curve;
  const bool turns_at_zero =
      curve ? cause.curve.is_power() && !cause.curve.is_square() &&
                  (cause.curve.exponent < 1 || cause.is(Curve::Kind::odd_power))
            : cause.operation == Operation::quotient && cause.right() == variable;
  const bool lopsided = std::min(-range.lower, range.upper) < lopsided_share * range.width();
  if (turns_at_zero && range.lower < 0 && range.upper > 0 &&
      (!lopsided || !curve || cause.curve.exponent < 1)) {
    return 0;
  }
  range = near_part(range);
  const Interval inner{range.lower + min_child_share * range.width(),
                       range.upper - min_child_share * range.width()};
  if (rule == Strategy::SplitPoint::midpoint) return range.middle();
  if (rule == Strategy::SplitPoint::min_area && curve) {
    if (const auto at = min_area_point(cause.curve, range)) return inner.clamp(*at);
  }
  return inner.clamp(range.clamp(value) + pull_to_middle * (range.middle() - range.clamp(value)));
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
      if (size(set.members[index]) > disjunction_tolerance) positions.push_back(index);
    }
    if (positions.empty() || positions.back() - positions.front() < set.order) continue;
    // The members that may be nonzero start either before this position or from it on.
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
    if (!declared.semicontinuous || size(variable) <= disjunction_tolerance) continue;
    const Interval on{declared.lower, declared.upper};
    const double violation = on.excess(box[variable].clamp(point[variable]));
    if (violation <= disjunction_tolerance) continue;
    return Branching{{{{{variable, {0, 0}}}, {{variable, on}}}},
                     violation < size(variable) ? 1U : 0U};
  }
  return std::nullopt;
}

std::vector<Branching> integer_branchings(const Reformulation& problem, const Point& point,
                                          double tolerance) {
  std::vector<Branching> branchings;
  for (const Index variable : fractional_integers(problem, point, tolerance)) {
    const double fraction = point[variable] - std::floor(point[variable]);
    Branching& branching = branchings.emplace_back(split(problem, variable, {}, point[variable]));
    branching.first = fraction > up_first_fraction ? 1 : 0;
    branching.amounts = {fraction, 1 - fraction};
    branching.priority = std::min(fraction, 1 - fraction);
  }
  return branchings;
}

SpatialBranchings spatial_branchings(const Reformulation& problem, const Relaxation& relaxation,
                                     const Box& box, const Box& root, const Strategy& strategy) {
  std::vector<Violation> violations = violations_of(problem, relaxation, box);
  SpatialBranchings found;
  double largest_distance = 0;
  double largest_cost = min_cost_scale;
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
      const double weight = violation.distance / largest_distance +
                            cost_priority_weight * violation.cost / largest_cost;
      branching.priority = plain ? std::max(branching.priority, share * violation.distance)
                                 : branching.priority + share * weight;
      for (double& amount : branching.amounts)
        amount =
            problem.integer[variable]
                ? integer_operand_amount
                : amount + share * (violation.cost + distance_amount_weight * violation.distance);
    }
  }
  for (auto& [variable, branching] : by_variable) found.all.push_back(std::move(branching));
  return found;
}

void merge_integer_branchings(std::vector<Branching> spatial, const Reformulation& problem,
                              std::vector<Branching>& fractional) {
  double max_priority = 0;
  for (const Branching& branching : spatial)
    max_priority = std::max(max_priority, branching.priority);
  std::map<Index, std::size_t> positions;
  for (const Branching& branching : fractional)
    positions.emplace(branching.variable(), positions.size());
  for (Branching& branching : spatial) {
    if (!problem.integer[branching.variable()]) continue;
    branching.priority /= max_priority;
    if (const auto same = positions.find(branching.variable()); same != positions.end()) {
      fractional[same->second].priority += branching.priority;
    } else {
      fractional.push_back(std::move(branching));
    }
  }
}

std::optional<Branching> fallback_branching(const Reformulation& problem, const Box& box,
                                            const Box& root) {
  std::optional<Index> widest;
  double widest_share = 0;
  const auto consider = [&](Index variable) {
    if (!can_split(box[variable])) return;
    const double share = width_share(box[variable], root[variable]);
    if (share <= widest_share) return;
    widest_share = share;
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
