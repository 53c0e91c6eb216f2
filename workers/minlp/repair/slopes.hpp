#pragma once

#include <span>

#include "workers/minlp/model/expression.hpp"

// The partial derivatives of single operators.

namespace tourney::workers::minlp::repair {

/// Returns the derivative of an operator by its operand at `index`, where the operator has `value`.
/// At a kink it is that of one side, and at a jump 0. It may be infinite, or NaN where there is
/// none.
double slope_of(Operator op, std::span<const double> operands, std::size_t index, double value);

/// Returns the slope of a very short chord that starts at the operands, or 0 if there is none.
double chord_slope(Operator op, std::span<const double> operands, std::size_t index, double value);

}  // namespace tourney::workers::minlp::repair
