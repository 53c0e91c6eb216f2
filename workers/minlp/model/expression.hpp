#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "workers/namespace.hpp"

namespace tourney::workers::minlp {

enum class Operator : std::uint8_t {
  constant,
  variable,
  // Any number of operands.
  sum,
  minimum,
  maximum,
  all,
  any,
  // Two.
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
  // One.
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
  // Condition, then, else.
  choice,
  /// One that we cannot evaluate, such as an imported function.
  opaque,
};

/// The value of an operator, given as many values as it takes; NaN where it is undefined or opaque.
double apply_operator(Operator op, std::span<const double> values);

/// A position in an ExpressionGraph.
using NodeId = std::uint32_t;

struct Node {
  Operator op = Operator::constant;
  /// Of a variable; for an operator, where its operands start.
  std::uint32_t index = 0;
  std::uint32_t operand_count = 0;
  /// Of a constant.
  double value = 0;
};

/// All of a model's nonlinear expressions. Operands come before their users and may have several,
/// so one pass in order visits everything, however deep the nesting.
class ExpressionGraph {
 public:
  NodeId constant(double value) { return add({Operator::constant, 0, 0, value}); }
  NodeId variable(std::uint32_t index) { return add({Operator::variable, index, 0, 0}); }
  NodeId apply(Operator op, std::span<const NodeId> operands);

  [[nodiscard]] NodeId size() const { return static_cast<NodeId>(nodes_.size()); }
  [[nodiscard]] const Node& node(NodeId id) const { return nodes_[id]; }
  [[nodiscard]] std::span<const NodeId> operands(NodeId id) const {
    const Node& user = nodes_[id];
    if (user.operand_count == 0) return {};
    return std::span(operands_).subspan(user.index, user.operand_count);
  }

  /// The value of every node at `point`; NaN where it is undefined or opaque.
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
