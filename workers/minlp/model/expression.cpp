#include "workers/minlp/model/expression.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/values/units.hpp"

namespace tourney::workers::minlp {
namespace {

double truth(bool holds) { return holds ? 1 : 0; }

double apply_unary(Operator op, double x) {
  switch (op) {
    case Operator::negation: return -x;
    case Operator::abs: return std::abs(x);
    case Operator::floor: return std::floor(x);
    case Operator::ceil: return std::ceil(x);
    case Operator::sqrt: return std::sqrt(x);
    case Operator::exp: return std::exp(x);
    case Operator::log: return std::log(x);
    case Operator::log10: return std::log10(x);
    case Operator::sin: return std::sin(x);
    case Operator::cos: return std::cos(x);
    case Operator::tan: return std::tan(x);
    case Operator::asin: return std::asin(x);
    case Operator::acos: return std::acos(x);
    case Operator::atan: return std::atan(x);
    case Operator::sinh: return std::sinh(x);
    case Operator::cosh: return std::cosh(x);
    case Operator::tanh: return std::tanh(x);
    case Operator::asinh: return std::asinh(x);
    case Operator::acosh: return std::acosh(x);
    case Operator::atanh: return std::atanh(x);
    case Operator::logical_not: return truth(x == 0);
    case Operator::erf: return std::erf(x);
    case Operator::gamma: return std::tgamma(x);
    default: return missing;
  }
}

double apply_binary(Operator op, double x, double y) {
  switch (op) {
    case Operator::difference: return x - y;
    case Operator::product: return x * y;
    case Operator::quotient: return x / y;
    case Operator::power: return std::pow(x, y);
    case Operator::remainder: return std::fmod(x, y);
    case Operator::whole_quotient: return std::trunc(x / y);
    case Operator::surplus: return std::max(x - y, 0.0);
    case Operator::atan2: return std::atan2(x, y);
    case Operator::round: return std::round(x * std::pow(10, y)) / std::pow(10, y);
    case Operator::trunc: return std::trunc(x * std::pow(10, y)) / std::pow(10, y);
    case Operator::less: return truth(x < y);
    case Operator::less_equal: return truth(x <= y);
    case Operator::equal: return truth(x == y);
    case Operator::greater_equal: return truth(x >= y);
    case Operator::greater: return truth(x > y);
    case Operator::unequal: return truth(x != y);
    default: return missing;
  }
}

}  // namespace

double apply_operator(Operator op, std::span<const double> values) {
  // The branch not taken may be undefined.
  if (op == Operator::choice && !std::isnan(values[0])) return values[values[0] != 0 ? 1 : 2];
  if (std::ranges::any_of(values, [](double value) { return std::isnan(value); })) return missing;
  switch (op) {
    case Operator::sum: return std::accumulate(values.begin(), values.end(), 0.0);
    case Operator::minimum: return std::ranges::min(values);
    case Operator::maximum: return std::ranges::max(values);
    case Operator::all: return truth(std::ranges::count(values, 0.0) == 0);
    case Operator::any: return truth(std::ranges::count(values, 0.0) < std::ssize(values));
    case Operator::opaque: return missing;
    default:
      return values.size() == 1 ? apply_unary(op, values[0])
                                : apply_binary(op, values[0], values[1]);
  }
}

NodeId ExpressionGraph::apply(Operator op, std::span<const NodeId> operands) {
  const auto first = static_cast<std::uint32_t>(operands_.size());
  operands_.insert(operands_.end(), operands.begin(), operands.end());
  return add({op, first, static_cast<std::uint32_t>(operands.size()), 0});
}

std::vector<double> ExpressionGraph::evaluate(std::span<const double> point) const {
  std::vector<double> values(size());
  std::vector<double> arguments;
  for (NodeId id = 0; id < size(); ++id) {
    const Node& current = nodes_[id];
    if (current.op == Operator::constant) {
      values[id] = current.value;
    } else if (current.op == Operator::variable) {
      values[id] = point[current.index];
    } else {
      arguments.clear();
      for (const NodeId operand : operands(id)) arguments.push_back(values[operand]);
      values[id] = apply_operator(current.op, arguments);
    }
  }
  return values;
}

}  // namespace tourney::workers::minlp
