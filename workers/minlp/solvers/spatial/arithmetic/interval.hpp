#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "workers/minlp/solvers/spatial/arithmetic/rounding.hpp"

namespace tourney::workers::minlp {

/// Every operation gives an interval that holds all exact results. Operands must not be empty.
struct Interval {
  double lower = -infinity;
  double upper = infinity;

  static constexpr Interval of(double x) { return {x, x}; }
  static constexpr Interval nothing() { return {infinity, -infinity}; }

  [[nodiscard]] bool empty() const { return lower > upper; }
  [[nodiscard]] bool bounded() const { return std::isfinite(lower) && std::isfinite(upper); }
  [[nodiscard]] bool contains(double x) const { return lower <= x && x <= upper; }
  [[nodiscard]] bool contains(Interval other) const {
    return lower <= other.lower && other.upper <= upper;
  }
  [[nodiscard]] double width() const { return upper - lower; }
  [[nodiscard]] double middle() const { return lower / 2 + upper / 2; }
  [[nodiscard]] double magnitude() const { return std::max(std::abs(lower), std::abs(upper)); }
  [[nodiscard]] double clamp(double x) const { return std::max(lower, std::min(upper, x)); }
  /// How far `x` lies outside; negative inside.
  [[nodiscard]] double excess(double x) const { return std::max(lower - x, x - upper); }
  /// Whether it is a point but for rounding.
  [[nodiscard]] bool fixed() const { return bounded() && width() <= 1e-11 * magnitude(); }

  friend bool operator==(const Interval&, const Interval&) = default;
};

/// An interval for each variable.
using Box = std::vector<Interval>;

inline constexpr Interval non_negative{0, infinity};

/// These two take empty operands too.
inline Interval meet(Interval a, Interval b) {
  return {std::max(a.lower, b.lower), std::min(a.upper, b.upper)};
}

inline Interval hull(Interval a, Interval b) {
  if (a.empty() || b.empty()) return a.empty() ? b : a;
  return {std::min(a.lower, b.lower), std::max(a.upper, b.upper)};
}

inline Interval operator-(Interval a) { return {-a.upper, -a.lower}; }

inline Interval operator+(Interval a, Interval b) {
  return {add_down(a.lower, b.lower), add_up(a.upper, b.upper)};
}

inline Interval operator-(Interval a, Interval b) { return a + -b; }

inline Interval operator*(double factor, Interval a) {
  if (factor < 0) a = -a;
  factor = std::abs(factor);
  return factor == 1 ? a : Interval{multiply_down(factor, a.lower), multiply_up(factor, a.upper)};
}

inline Interval operator*(Interval a, Interval b) {
  if (a.lower >= 0 && b.lower >= 0) {
    return {multiply_down(a.lower, b.lower), multiply_up(a.upper, b.upper)};
  }
  return hull(a.lower * b, a.upper * b);
}

/// `divisor` is finite and not zero.
inline Interval operator/(Interval a, double divisor) {
  if (divisor < 0) a = -a;
  divisor = std::abs(divisor);
  return divisor == 1 ? a : Interval{divide_down(a.lower, divisor), divide_up(a.upper, divisor)};
}

/// The quotients by divisors other than zero, as far as they lie `within`. It may be empty.
inline Interval divide(Interval a, Interval b, Interval within = {}) {
  const auto by_positive = [&](Interval top, double min, double max) {
    if (max <= 0) return Interval::nothing();
    min = min > 0 ? min : 0.0;
    return meet(within, {divide_down(top.lower, top.lower < 0 ? min : max),
                         divide_up(top.upper, top.upper > 0 ? min : max)});
  };
  return hull(by_positive(a, b.lower, b.upper), by_positive(-a, -b.upper, -b.lower));
}

/// Whether an empty interval is so by less than the rounding of a model's data explains. Such a
/// model has solutions within the tolerances, so this is no proof of infeasibility.
inline bool crossed_by_a_hair(Interval a) {
  return a.bounded() && -a.width() <= 1e-7 + 1e-9 * a.magnitude();
}

/// How far rounding in the data can have moved a sum whose terms add up to `size` in absolute
/// value. It is zero where `crossed_by_a_hair` allows for far more.
inline double uncertainty_of(double size) {
  return data_error * size > 1e-9 ? data_error * std::min(size, largest_number) : 0;
}

/// The whole numbers in it, with room for the error of the data that it came from.
inline Interval whole(Interval a) {
  return {std::ceil(a.lower - 1e-6), std::floor(a.upper + 1e-6)};
}

}  // namespace tourney::workers::minlp
