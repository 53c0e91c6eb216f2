#pragma once

#include <compare>
#include <cstdint>
#include <string>

#include "workers/minlp/solvers/spatial/arithmetic/interval.hpp"

namespace tourney::workers::minlp {

/// From where a function is estimated.
enum class Side : std::uint8_t { below, above };

/// An estimate of f from `side` is one of this times f from below.
inline double sign_of(Side side) { return side == Side::below ? 1 : -1; }
inline Side opposite(Side side) { return side == Side::below ? Side::above : Side::below; }

/// A function of one variable.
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
  /// Of a power; never zero there.
  double exponent = 0;

  /// x^p as C defines it.
  static Curve raising_to(double exponent);

  [[nodiscard]] bool is_power() const { return kind <= Kind::odd_power; }
  [[nodiscard]] bool is_square() const { return kind == Kind::even_power && exponent == 2; }
  /// Its closure: a pole belongs to it.
  [[nodiscard]] Interval domain() const;

  /// NaN outside the domain. At a pole, the sign of zero tells the side.
  [[nodiscard]] double value(double x) const;
  [[nodiscard]] double slope(double x) const;
  /// The second derivative.
  [[nodiscard]] double bend(double x) const;

  /// Both may be empty.
  [[nodiscard]] Interval image(Interval x) const;
  /// The part of `x` that may map into `y`.
  [[nodiscard]] Interval preimage(Interval y, Interval x) const;

  /// Whether tangents estimate it from `side` all over `x`: it is convex, for below.
  [[nodiscard]] bool has_tangents(Side side, Interval x) const;
  /// 1 if it never falls on `x`, -1 if it never rises, else 0.
  [[nodiscard]] int direction(Interval x) const;

  struct Support {
    /// Rounded down; -infinity if there is none.
    double offset;
    double at;
  };
  /// The least of sign_of(side) f(x) - slope x on `x`. Any slope makes a valid estimate with it.
  [[nodiscard]] Support support(Side side, double slope, Interval x) const;

  /// In AMPL's notation.
  [[nodiscard]] std::string text(const std::string& operand) const;

  friend std::partial_ordering operator<=>(const Curve&, const Curve&) = default;
};

}  // namespace tourney::workers::minlp
