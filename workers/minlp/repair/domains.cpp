#include "workers/minlp/repair/domains.hpp"

#include <cmath>

namespace tourney::workers::minlp::repair {
namespace {

/// Returns the range of the first operand outside which an operator can be undefined.
Range domain_of(Operator op) {
  switch (op) {
    case Operator::power:
    case Operator::sqrt:
    case Operator::log:
    case Operator::log10: return {0, infinity};
    case Operator::asin:
    case Operator::acos:
    case Operator::atanh: return {-1, 1};
    case Operator::acosh: return {1, infinity};
    default: return {};
  }
}

}  // namespace

std::vector<Domain> domains_left(const Model& model, std::span<const double> point) {
  const std::vector<double> values = model.graph.evaluate(point);
  std::vector<bool> used(values.size());
  if (model.objective.expression) used[*model.objective.expression] = true;
  for (const Constraint& constraint : model.constraints) {
    if (constraint.body.expression) used[*constraint.body.expression] = true;
  }
  std::vector<Domain> domains;
  for (NodeId id = model.graph.size(); id-- > 0;) {
    const std::span<const NodeId> operands = model.graph.operands(id);
    if (!used[id] || !std::isnan(values[id]) || operands.empty()) continue;
    const Operator op = model.graph.node(id).op;
    const double first = values[operands.front()];
    const Range range = domain_of(op);
    if (first < range.lower || first > range.upper)
      domains.push_back({id, operands.front(), range});
    if (op == Operator::choice && !std::isnan(first)) {
      used[operands[first != 0 ? 1 : 2]] = true;
    } else {
      for (const NodeId operand : operands) used[operand] = true;
    }
  }
  return domains;
}

}  // namespace tourney::workers::minlp::repair
