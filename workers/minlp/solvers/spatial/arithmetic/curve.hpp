#pragma once

#include <compare>
#include <cstdint>
#include <string>

#include "workers/minlp/solvers/spatial/arithmetic/interval.hpp"

// The functions of one variable that the solver knows, with all that propagation, envelopes and
// derivatives need of them. The reformulation writes every other function in terms of these.

namespace tourney::workers::minlp {

/// An underestimator bounds a function from below, and an overestimator from above.
enum class Side : std::uint8_t { below, above };

/// To estimate f from `side` is to underestimate sign_of(side) * f, so the same code serves both.
inline double sign_of(Side side) { return side == Side::below ? 1 : -1; }
inline Side opposite(Side side) { return side == Side::below ? Side::above : Side::below; }

/// A Curve is a function of one variable.
struct Curve {
  enum class Kind : std::uint8_t {
    /// x^p for x >= 0.
    power,
    /// |x|^p
    even_power,
    /// sign(x) |x|^p
    odd_power,
    exp,
    log,
    /// x log x
    entropy,
    sin,
    cos,
    tanh,
    atan
  };

  Kind kind = Kind::exp;
  /// Only powers have an exponent, and it is never zero.
  double exponent = 0;

  /// Returns x^p as C defines it: x may be negative only if p is an integer.
  static Curve raising_to(double exponent);

  [[nodiscard]] bool is_power() const { return kind <= Kind::odd_power; }
  [[nodiscard]] bool is_square() const { return kind == Kind::even_power && exponent == 2; }
  /// Returns the closure of the domain, which thus includes the poles.
  [[nodiscard]] Interval domain() const;

  /// Returns NaN outside the domain. At a pole, the sign of zero tells from which side x comes.
  [[nodiscard]] double value(double x) const;
  [[nodiscard]] double slope(double x) const;
  [[nodiscard]] double second_derivative(double x) const;

  /// Returns an enclosure of the values on `x`. Both intervals may be empty.
  [[nodiscard]] Interval image(Interval x) const;
  /// Returns an enclosure of the points of `x` that map into `y`.
  [[nodiscard]] Interval preimage(Interval y, Interval x) const;

  /// Tells whether tangents estimate the curve from `side` all over `x`, that is, whether it is
  /// convex there (for below) or concave (for above).
  [[nodiscard]] bool has_tangents(Side side, Interval x) const;
  /// Returns 1 if the curve never falls on `x`, -1 if it never rises, and 0 otherwise.
  [[nodiscard]] int direction(Interval x) const;

  struct Support {
    /// The offset is rounded down. It is -infinity if no line of that slope stays on its side.
    double offset;
    /// The line touches the curve here.
    double at;
  };
  /// Returns the minimum of sign_of(side) f(x) - slope x on `x`. With that offset, a line of any
  /// slope is a valid estimator.
  [[nodiscard]] Support support(Side side, double slope, Interval x) const;

  /// Writes the curve applied to `operand`, in AMPL's notation.
  [[nodiscard]] std::string text(const std::string& operand) const;

  friend std::partial_ordering operator<=>(const Curve&, const Curve&) = default;
};

}  // namespace tourney::workers::minlp
