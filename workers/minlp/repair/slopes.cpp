#include "workers/minlp/repair/slopes.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace tourney::workers::minlp::repair {
namespace {

/// This is the cube root of the rounding error, which balances it against a central difference's
/// own.
constexpr double difference_step = 6e-6;
/// A chord spans a few units in the last place of 1.
constexpr double chord_step = 1e-15;

double shifted_value(Operator op, std::span<const double> operands, std::size_t index,
                     double shift) {
  std::vector<double> shifted(operands.begin(), operands.end());
  shifted[index] += shift;
  return apply_operator(op, shifted);
}

/// Estimates the slope of a rare operator. An inexact slope only slows the polish a little.
double central_difference(Operator op, std::span<const double> operands, std::size_t index) {
  const double step = difference_step * (operands[index] == 0 ? 1 : std::abs(operands[index]));
  return (shifted_value(op, operands, index, step) - shifted_value(op, operands, index, -step)) /
         (2 * step);
}

}  // namespace

double slope_of(Operator op, std::span<const double> operands, std::size_t index, double value) {
  const double x = operands.front();
  const double y = operands.back();
  switch (op) {
    case Operator::sum: return 1;
    case Operator::difference: return index == 0 ? 1 : -1;
    case Operator::negation: return -1;
    case Operator::product: return index == 0 ? y : x;
    case Operator::quotient: return index == 0 ? 1 / y : -value / y;
    case Operator::power:
      if (index == 0) return y == 0 ? 0 : y * std::pow(x, y - 1);
      return x > 0 ? value * std::log(x) : 0;
    case Operator::sqrt: return 0.5 / std::abs(value);
    case Operator::exp: return value;
    case Operator::log: return 1 / x;
    case Operator::sin: return std::cos(x);
    case Operator::cos: return -std::sin(x);
    case Operator::tan: return 1 + value * value;
    case Operator::asin: return 1 / std::sqrt(1 - x * x);
    case Operator::acos: return -1 / std::sqrt(1 - x * x);
    case Operator::acosh: return 1 / std::sqrt(x * x - 1);
    case Operator::atanh: return 1 / (1 - x * x);
    case Operator::abs: return x < 0 ? -1 : 1;
    case Operator::surplus: return x <= y ? 0 : (index == 0 ? 1 : -1);
    case Operator::remainder: return index == 0 ? 1 : -std::trunc(x / y);
    case Operator::minimum:
    case Operator::maximum:
      if (operands[index] != value) return 0;
      return std::ranges::find(operands, value) == operands.begin() + index ? 1 : 0;
    case Operator::choice: return index == (x != 0 ? 1U : 2U) ? 1 : 0;
    case Operator::all:
    case Operator::any:
    case Operator::logical_not:
    case Operator::less:
    case Operator::less_equal:
    case Operator::equal:
    case Operator::greater_equal:
    case Operator::greater:
    case Operator::unequal:
    case Operator::whole_quotient:
    case Operator::round:
    case Operator::trunc:
    case Operator::floor:
    case Operator::ceil: return 0;
    default: return central_difference(op, operands, index);
  }
}

double chord_slope(Operator op, std::span<const double> operands, std::size_t index, double value) {
  const double step = chord_step * std::max(1.0, std::abs(operands[index]));
  for (const double shift : {step, -step}) {
    const double slope = (shifted_value(op, operands, index, shift) - value) / shift;
    if (std::isfinite(slope)) return slope;
  }
  return 0;
}

}  // namespace tourney::workers::minlp::repair
