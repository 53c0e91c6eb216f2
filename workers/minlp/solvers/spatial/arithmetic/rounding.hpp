#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "base/values/units.hpp"
#include "workers/namespace.hpp"

// Directed rounding without changing the processor's rounding mode. Each operation computes its own
// error exactly, by Knuth's two-sum or a fused multiply-add, and steps to the next number only if
// it was rounded the wrong way. Exact results thus stay exact. Zero times infinity is zero.

namespace tourney::workers::minlp {

inline constexpr double largest_number = std::numeric_limits<double>::max();
/// Below this, the error of a product can no longer be computed.
inline constexpr double tiny_number = 1e-280;

/// A coefficient may have this relative error once it has been read from decimals and multiplied
/// out. That is a few units in its last place.
inline constexpr double data_error = 1e-15;

/// Returns exactly what rounding takes from a + b.
inline double lost_in_sum(double a, double b) {
  const double sum = a + b;
  const double share = sum - a;
  return (a - (sum - share)) + (b - share);
}

/// Returns the next number below `x`, which must be finite and not zero.
inline double step_down(double x) {
  return std::bit_cast<double>(std::bit_cast<std::int64_t>(x) + (x > 0 ? -1 : 1));
}

inline double add_down(double a, double b) {
  const double sum = a + b;
  if (!std::isfinite(sum)) return sum > 0 ? largest_number : -infinity;
  return lost_in_sum(a, b) < 0 ? step_down(sum) : sum;
}

inline double multiply_down(double a, double b) {
  if (a == 0 || b == 0) return 0;
  const double product = a * b;
  if (std::isinf(product)) return product > 0 ? largest_number : product;
  if (std::abs(product) < tiny_number) return std::signbit(product) ? -tiny_number : 0;
  return std::fma(a, b, -product) < 0 ? step_down(product) : product;
}

/// A divisor of zero stands for the limit from the side of its sign.
inline double divide_down(double a, double b) {
  if (a == 0 || (std::isinf(b) && std::isfinite(a))) return 0;
  const bool negative = std::signbit(a) != std::signbit(b);
  const double quotient = a / b;
  if (std::isnan(quotient)) return negative ? -infinity : 0;
  if (std::isinf(quotient)) return negative ? -infinity : largest_number;
  if (std::abs(quotient) < tiny_number) return negative ? -tiny_number : 0;
  if (std::abs(a) < tiny_number) return step_down(quotient);
  const double rest = std::fma(-quotient, b, a);
  return rest != 0 && (rest < 0) != (b < 0) ? step_down(quotient) : quotient;
}

inline double add_up(double a, double b) { return -add_down(-a, -b); }
inline double multiply_up(double a, double b) { return -multiply_down(-a, b); }
inline double divide_up(double a, double b) { return -divide_down(-a, b); }

}  // namespace tourney::workers::minlp
