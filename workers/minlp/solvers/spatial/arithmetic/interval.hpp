#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "workers/minlp/solvers/spatial/arithmetic/rounding.hpp"

// Interval arithmetic with outward rounding (Moore, 1966), and the few tolerances that keep the
// rounding of a model's data from being taken for infeasibility.

namespace tourney::workers::minlp {

/// An interval that is this narrow for its magnitude is a point that outward rounding has widened.
inline constexpr double fixed_relative_width = 1e-11;
/// Bounds may cross by an absolute and a relative amount before that proves infeasibility. Both are
/// well inside the feasibility tolerance that solutions are checked with.
inline constexpr double crossing_tolerance = 1e-7;
inline constexpr double relative_crossing_tolerance = 1e-9;
/// `crossing_tolerance` covers an uncertainty below this, so small sums can stay exact.
inline constexpr double negligible_uncertainty = 1e-9;
/// A bound this close to an integer still admits that integer.
inline constexpr double integer_bound_tolerance = 1e-6;

/// Every operation returns an interval that holds all exact results. Operands must not be empty.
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
  /// Returns how far `x` lies outside, which is negative if it lies inside.
  [[nodiscard]] double excess(double x) const { return std::max(lower - x, x - upper); }
  /// Tells whether the interval is a point but for rounding.
  [[nodiscard]] bool fixed() const {
    return bounded() && width() <= fixed_relative_width * magnitude();
  }

  friend bool operator==(const Interval&, const Interval&) = default;
};

/// A box has an interval for each variable.
using Box = std::vector<Interval>;

inline constexpr Interval non_negative{0, infinity};

/// Unlike the arithmetic operations, `intersect` and `hull` accept empty operands.
inline Interval intersect(Interval a, Interval b) {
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

/// The divisor must be finite and not zero.
inline Interval operator/(Interval a, double divisor) {
  if (divisor < 0) a = -a;
  divisor = std::abs(divisor);
  return divisor == 1 ? a : Interval{divide_down(a.lower, divisor), divide_up(a.upper, divisor)};
}

/// Encloses the quotients by all divisors in `b` but zero, as far as they lie `within`. The result
/// may be empty. `within` is applied to each sign of divisor, before the hull loses the gap between
/// them.
inline Interval divide(Interval a, Interval b, Interval within = {}) {
  const auto by_positive = [&](Interval top, double min, double max) {
    if (max <= 0) return Interval::nothing();
    min = min > 0 ? min : 0.0;
    return intersect(within, {divide_down(top.lower, top.lower < 0 ? min : max),
                              divide_up(top.upper, top.upper > 0 ? min : max)});
  };
  return hull(by_positive(a, b.lower, b.upper), by_positive(-a, -b.upper, -b.lower));
}

/// Tells whether the ends of an empty interval cross by so little that the rounding of a model's
/// data explains it. Such a model has solutions within the tolerances, so it is not infeasible.
inline bool empty_within_tolerance(Interval a) {
  return a.bounded() &&
         -a.width() <= crossing_tolerance + relative_crossing_tolerance * a.magnitude();
}

/// Returns how far rounding in the data can have moved a sum whose terms add up to `size` in
/// absolute value.
inline double uncertainty_of(double size) {
  return data_error * size > negligible_uncertainty ? data_error * std::min(size, largest_number)
                                                    : 0;
}

/// Rounds the ends inwards to integers, with room for the error of the data that they came from.
inline Interval round_inwards(Interval a) {
  return {std::ceil(a.lower - integer_bound_tolerance),
          std::floor(a.upper + integer_bound_tolerance)};
}

}  // namespace tourney::workers::minlp
