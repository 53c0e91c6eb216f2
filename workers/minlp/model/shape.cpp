#include "workers/minlp/model/shape.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace tourney::workers::minlp {
namespace {

constexpr Shape general{0, false, false, false};

Shape times(const Shape& a, const Shape& b) {
  return {a.degree + b.degree, a.polynomial && b.polynomial, a.signomial && b.signomial,
          a.monomial && b.monomial};
}

Shape raised(const Shape& base, double exponent) {
  if (base.constant() || exponent == 0) return {};
  if (exponent > 0 && exponent == std::floor(exponent)) {
    return {base.degree * exponent, base.polynomial, base.signomial, base.monomial};
  }
  return base.monomial ? Shape{0, false, true, true} : general;
}

Shape sum_of(std::span<const NodeId> terms, const std::vector<Shape>& known) {
  Shape sum;
  for (const NodeId term : terms) {
    const Shape& shape = known[term];
    sum = {std::max(sum.degree, shape.degree), sum.polynomial && shape.polynomial,
           sum.signomial && shape.signomial, terms.size() == 1 && shape.monomial};
  }
  return sum;
}

}  // namespace

FunctionClass Shape::narrowest() const {
  if (!polynomial) return signomial ? FunctionClass::signomial : FunctionClass::general;
  if (degree == 0) return FunctionClass::constant;
  if (degree == 1) return FunctionClass::linear;
  return degree == 2 ? FunctionClass::quadratic : FunctionClass::polynomial;
}

std::vector<Shape> shapes(const ExpressionGraph& graph, std::size_t variables) {
  // Any point will do: only the values of constant sub-expressions are used.
  const std::vector<double> values = graph.evaluate(std::vector<double>(variables));
  std::vector<Shape> known;
  const auto shape_of = [&](NodeId id) -> Shape {
    const auto operands = graph.operands(id);
    const Operator op = graph.node(id).op;
    if (op == Operator::variable) return {1};
    if (op != Operator::opaque &&
        std::ranges::all_of(operands, [&](NodeId each) { return known[each].constant(); })) {
      return {};
    }
    switch (op) {
      case Operator::sum:
      case Operator::difference:
      case Operator::negation: return sum_of(operands, known);
      case Operator::product: return times(known[operands[0]], known[operands[1]]);
      case Operator::quotient: return times(known[operands[0]], raised(known[operands[1]], -1));
      case Operator::sqrt: return raised(known[operands[0]], 0.5);
      case Operator::power:
        return known[operands[1]].constant() ? raised(known[operands[0]], values[operands[1]])
                                             : general;
      default: return general;
    }
  };
  for (NodeId id = 0; id < graph.size(); ++id) known.push_back(shape_of(id));
  return known;
}

}  // namespace tourney::workers::minlp
