#include "workers/minlp/repair/implied_bounds.hpp"

#include <algorithm>

#include "workers/minlp/repair/linearisation.hpp"

namespace tourney::workers::minlp::repair {
namespace {

/// Returns the constant of a linear function, or `missing` if the function is not linear.
double constant_part(const Model& model, const Function& function) {
  if (!function.expression) return 0;
  const Node& node = model.graph.node(*function.expression);
  return node.op == Operator::constant ? node.value : missing;
}

struct ImpliedBound {
  std::uint32_t variable = 0;
  Range range;
};

/// Returns the range that a linear constraint leaves to its one variable that is not fixed. Returns
/// nothing if the fixed terms carry rounding error, which must not become part of a bound.
std::optional<ImpliedBound> implied_bound(const Model& model, const Constraint& constraint,
                                          const std::vector<Range>& ranges) {
  long double fixed = constant_part(model, constraint.body);
  bool exact = is_whole(static_cast<double>(fixed));
  const Term* loose = nullptr;
  for (const Term& term : constraint.body.linear) {
    const Range range = ranges[term.variable];
    if (term.coefficient == 0) continue;
    if (!range.fixed()) {
      loose = &term;
    } else if (range.lower != 0) {
      fixed += static_cast<long double>(term.coefficient) * range.lower;
      exact = exact && is_whole(term.coefficient) && is_whole(range.lower);
    }
  }
  if (fixed != 0) exact = exact && is_whole(constraint.lower) && is_whole(constraint.upper);
  if (loose == nullptr || !exact) return std::nullopt;
  const auto first = static_cast<double>((constraint.lower - fixed) / loose->coefficient);
  const auto second = static_cast<double>((constraint.upper - fixed) / loose->coefficient);
  return ImpliedBound{loose->variable, {std::min(first, second), std::max(first, second)}};
}

}  // namespace

void narrow_to_implied_bounds(const Model& model, std::vector<Range>& ranges,
                              std::vector<double>& point) {
  std::vector<std::vector<std::size_t>> rows_of(ranges.size());
  std::vector<int> loose_terms(model.constraints.size());
  std::vector<std::size_t> ready;
  for (std::size_t row = 0; row < model.constraints.size(); ++row) {
    const Function& body = model.constraints[row].body;
    if (std::isnan(constant_part(model, body))) continue;
    for (const Term& term : body.linear) {
      if (term.coefficient == 0 || ranges[term.variable].fixed()) continue;
      rows_of[term.variable].push_back(row);
      ++loose_terms[row];
    }
    if (loose_terms[row] == 1) ready.push_back(row);
  }
  for (std::size_t next = 0; next < ready.size(); ++next) {
    const auto bound = implied_bound(model, model.constraints[ready[next]], ranges);
    if (!bound) continue;
    // Bounds that cross are left for the polish to judge, as they may cross by rounding error only.
    Range& range = ranges[bound->variable];
    range = {std::clamp(bound->range.lower, range.lower, range.upper),
             std::clamp(bound->range.upper, range.lower, range.upper)};
    point[bound->variable] = std::clamp(point[bound->variable], range.lower, range.upper);
    if (!range.fixed()) continue;
    for (const std::size_t row : rows_of[bound->variable]) {
      if (--loose_terms[row] == 1) ready.push_back(row);
    }
  }
}

}  // namespace tourney::workers::minlp::repair
