#include "workers/minlp/formats/derived_functions.hpp"

namespace tourney::workers::minlp {

NodeId expand_signed_power(ExpressionGraph& graph, std::span<const NodeId> operands) {
  const NodeId x = operands[0];
  const Node exponent = graph.node(operands[1]);
  const NodeId size = graph.apply(Operator::abs, operands.first(1));
  if (exponent.op == Operator::constant && (exponent.value >= 1 || exponent.value <= 0)) {
    if (exponent.value == 2) return combined(graph, Operator::product, x, size);
    const NodeId power = combined(graph, Operator::power, size, graph.constant(exponent.value - 1));
    return combined(graph, Operator::product, x, power);
  }
  // For an exponent between 0 and 1 that product would divide by zero at x = 0.
  const auto power_of_part = [&](Operator sign) {
    const NodeId twice = combined(graph, sign, size, x);
    const NodeId part = combined(graph, Operator::quotient, twice, graph.constant(2));
    return combined(graph, Operator::power, part, operands[1]);
  };
  const NodeId positive = power_of_part(Operator::sum);
  return combined(graph, Operator::difference, positive, power_of_part(Operator::difference));
}

NodeId expand_logistic(ExpressionGraph& graph, std::span<const NodeId> operands) {
  const NodeId negated = graph.apply(Operator::negation, operands);
  const NodeId decay = graph.apply(Operator::exp, std::array{negated});
  const NodeId one = graph.constant(1);
  return combined(graph, Operator::quotient, one, combined(graph, Operator::sum, one, decay));
}

NodeId expand_square(ExpressionGraph& graph, std::span<const NodeId> operands) {
  return combined(graph, Operator::power, operands[0], graph.constant(2));
}

}  // namespace tourney::workers::minlp
