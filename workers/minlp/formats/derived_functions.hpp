#pragma once

#include <array>
#include <span>

#include "workers/minlp/model/expression.hpp"

// A file may use functions that a model has no operator for. Each is written out with the operators
// that it does have, so the verifier and every solver can work with it.

namespace tourney::workers::minlp {

/// An expansion adds such a function of `operands` to the graph, and returns its node.
using Expansion = NodeId (*)(ExpressionGraph& graph, std::span<const NodeId> operands);

/// Adds sign(x) |x|^p for the operands x and p. It is defined at x = 0 whenever p is positive.
NodeId expand_signed_power(ExpressionGraph& graph, std::span<const NodeId> operands);

/// Adds 1 / (1 + exp(-x)) for the one operand x.
NodeId expand_logistic(ExpressionGraph& graph, std::span<const NodeId> operands);

NodeId expand_square(ExpressionGraph& graph, std::span<const NodeId> operands);

/// Adds an operator with two operands.
inline NodeId combined(ExpressionGraph& graph, Operator op, NodeId left, NodeId right) {
  return graph.apply(op, std::array{left, right});
}

}  // namespace tourney::workers::minlp
