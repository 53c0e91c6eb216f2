#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "workers/namespace.hpp"

// The graph that holds a model's nonlinear expressions, whichever format they were read from.

namespace tourney::workers::minlp {

enum class Operator : std::uint8_t {
  constant,
  variable,
  // These take any number of operands.
  sum,
  minimum,
  maximum,
  all,
  any,
  // These take two operands. `surplus` is AMPL's `less`, which is max(x - y, 0).
  difference,
  product,
  quotient,
  power,
  remainder,
  whole_quotient,
  surplus,
  atan2,
  round,
  trunc,
  less,
  less_equal,
  equal,
  greater_equal,
  greater,
  unequal,
  // These take one operand.
  negation,
  abs,
  floor,
  ceil,
  sqrt,
  exp,
  log,
  log10,
  sin,
  cos,
  tan,
  asin,
  acos,
  atan,
  sinh,
  cosh,
  tanh,
  asinh,
  acosh,
  atanh,
  logical_not,
  erf,
  gamma,
  // This takes a condition, a value for true and a value for false.
  choice,
  /// This stands for an operator that we cannot evaluate, such as an imported function.
  opaque,
};

/// Returns the value of an operator, or NaN where it is undefined or opaque. It needs as many
/// values as the operator takes.
double apply_operator(Operator op, std::span<const double> values);

/// A node is known by its index in its ExpressionGraph.
using NodeId = std::uint32_t;

struct Node {
  Operator op = Operator::constant;
  /// This is the index of a variable, or for an operator where its operands start.
  std::uint32_t index = 0;
  std::uint32_t operand_count = 0;
  /// Only a constant has a value.
  double value = 0;
};

/// Holds all of a model's nonlinear expressions. Operands come before their users and may have
/// several, so one pass in order visits everything, however deep the nesting.
class ExpressionGraph {
 public:
  NodeId constant(double value) { return add({Operator::constant, 0, 0, value}); }
  NodeId variable(std::uint32_t index) { return add({Operator::variable, index, 0, 0}); }
  /// Adds an operator on nodes that are already in the graph.
  NodeId apply(Operator op, std::span<const NodeId> operands);

  [[nodiscard]] NodeId size() const { return static_cast<NodeId>(nodes_.size()); }
  [[nodiscard]] const Node& node(NodeId id) const { return nodes_[id]; }
  [[nodiscard]] std::span<const NodeId> operands(NodeId id) const {
    const Node& user = nodes_[id];
    if (user.operand_count == 0) return {};
    return std::span(operands_).subspan(user.index, user.operand_count);
  }

  /// Returns the value of every node at `point`, with NaN where it is undefined or opaque.
  [[nodiscard]] std::vector<double> evaluate(std::span<const double> point) const;

 private:
  NodeId add(const Node& node) {
    nodes_.push_back(node);
    return size() - 1;
  }

  std::vector<Node> nodes_;
  std::vector<NodeId> operands_;
};

}  // namespace tourney::workers::minlp
