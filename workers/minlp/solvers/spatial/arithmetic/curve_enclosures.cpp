#include <algorithm>
#include <cmath>
#include <numbers>

#include "workers/minlp/solvers/spatial/arithmetic/curve.hpp"

// Computes safe enclosures of a curve on an interval: its image, its preimage and its supporting
// lines. Every extremum lies at an end, a kink, a pole or a stationary point, and those are known
// in closed form. The curve is evaluated there, and the results are widened by the C library's
// error.

namespace tourney::workers::minlp {
namespace {

using Kind = Curve::Kind;

constexpr double full_period = 2 * std::numbers::pi;
/// Beyond this, the positions of the crests of sine and cosine are too uncertain to use.
constexpr double max_periodic_argument = 1e6;
/// The C library's functions err by a few units in the last place; this is more than twenty.
constexpr double library_error = 5e-15;
/// An inverse power also carries the error of its exponent.
constexpr double inverse_error = 1e-12;

/// Up to `max_periodic_argument`, a crest's position is known to within these margins: the first is
/// in periods, and the second in radians.
constexpr double period_margin = 1e-9;
constexpr double angle_margin = 1e-8;
/// x log x is at least x from e on, which bounds the preimage. The margin covers the rounding of e.
constexpr double euler_margin = 1e-9;
/// A supporting line's offset has the library's error and a few roundings of its own.
constexpr int offset_error_factor = 4;

/// Returns all that a result with this relative error may stand for. A zero may be an underflow,
/// and an infinity an overflow.
Interval around(double computed, double error = library_error) {
  if (std::isinf(computed)) {
    return computed > 0 ? Interval{largest_number / 2, infinity}
                        : Interval{-infinity, -largest_number / 2};
  }
  const double radius = std::max(error * std::abs(computed), tiny_number);
  return {computed - radius, computed + radius};
}

/// Encloses x^p on an interval, which must not reach below zero.
Interval power_of(Interval x, double exponent, double error) {
  if (x.empty() || exponent == 1) return x;
  if (exponent == 2) return x * x;
  const auto at = [&](double end) {
    const double power = exponent == 0.5 ? std::sqrt(end) : std::pow(std::abs(end), exponent);
    return (end == 0 && exponent > 0) || end == 1 ? Interval::of(power) : around(power, error);
  };
  return intersect(hull(at(x.lower), at(x.upper)), non_negative);
}

/// Returns the part of `x` from zero on, or nothing if that part is only a pole.
Interval right_half(Interval x, double exponent) {
  return exponent < 0 && x.upper <= 0 ? Interval::nothing() : intersect(x, non_negative);
}

Interval power_image(const Curve& curve, Interval x) {
  const double p = curve.exponent;
  const Interval right = power_of(right_half(x, p), p, library_error);
  if (x.lower >= 0) return right;
  const Interval left = power_of(right_half(-x, p), p, library_error);
  return hull(right, curve.kind == Kind::odd_power ? -left : left);
}

Interval power_preimage(const Curve& curve, Interval y, Interval x) {
  const auto root = [&](Interval of) {
    return power_of(intersect(of, non_negative), 1 / curve.exponent, inverse_error);
  };
  const Interval right = root(y);
  if (x.lower >= 0) return intersect(x, right);
  return hull(intersect(x, right),
              intersect(x, -(curve.kind == Kind::odd_power ? root(-y) : right)));
}

/// Returns a point at which the sine or cosine is 1.
double crest_of(const Curve& curve) { return curve.kind == Kind::sin ? std::numbers::pi / 2 : 0; }

/// Returns the first of `phase` plus whole periods that is not clearly before `from`.
double next_in_phase(double phase, double from) {
  return phase + full_period * std::ceil((from - phase) / full_period - period_margin);
}

Interval periodic_image(const Curve& curve, Interval x) {
  if (x.magnitude() > max_periodic_argument) return {-1, 1};
  const auto at = [&](double end) {
    return end == 0 ? Interval::of(curve.value(0)) : around(curve.value(end));
  };
  Interval image = hull(at(x.lower), at(x.upper));
  if (next_in_phase(crest_of(curve), x.lower) <= x.upper + angle_margin) image.upper = 1;
  if (next_in_phase(crest_of(curve) + std::numbers::pi, x.lower) <= x.upper + angle_margin)
    image.lower = -1;
  return intersect(image, {-1, 1});
}

Interval periodic_preimage(const Curve& curve, Interval y, Interval x) {
  y = intersect(y, {-1, 1});
  if (y.empty()) return y;
  if (y.width() == 2) return x;
  // The value is in y between these distances from a crest, on either side of it.
  const double near = std::acos(y.upper) - angle_margin;
  const double far = std::acos(y.lower) + angle_margin;
  const auto first = [&](double crest, double from) {
    if (std::abs(from) > max_periodic_argument) return from;
    const double entry =
        std::min(next_in_phase(crest - near, from), next_in_phase(crest + far, from));
    return std::max(from, entry - (far - near));
  };
  return {first(crest_of(curve), x.lower), -first(-crest_of(curve), -x.upper)};
}

/// Calls `visit` with the points where the curve has this slope, and with its kinks and poles. For
/// sine and cosine it gives only the first and last in `x`. Points may be NaN or outside `x`.
template <class Visit>
void visit_stationary(const Curve& curve, double slope, Interval x, const Visit& visit) {
  const auto on_both_sides = [&](double distance) {
    visit(distance);
    visit(-distance);
  };
  switch (curve.kind) {
    case Kind::exp: return visit(std::log(slope));
    case Kind::log: return visit(1 / slope);
    case Kind::entropy: return visit(std::exp(slope - 1));
    case Kind::tanh: return on_both_sides(std::acosh(1 / std::sqrt(slope)));
    case Kind::atan: return on_both_sides(std::sqrt(1 / slope - 1));
    case Kind::sin:
    case Kind::cos:
      for (const double turn : {-std::asin(slope), std::numbers::pi + std::asin(slope)}) {
        visit(next_in_phase(crest_of(curve) + turn, x.lower));
        visit(-next_in_phase(-crest_of(curve) - turn, -x.upper));
      }
      return;
    default:
      if (x.lower < 0 && x.upper > 0) on_both_sides(0.0);
      if (curve.exponent == 1) return;
      const double ratio = std::abs(slope / curve.exponent);
      on_both_sides(curve.exponent == 2 ? ratio : std::pow(ratio, 1 / (curve.exponent - 1)));
  }
}

}  // namespace

Interval Curve::image(Interval x) const {
  x = intersect(x, domain());
  if (x.empty()) return x;
  if (is_power()) return power_image(*this, x);
  if (kind == Kind::sin || kind == Kind::cos) return periodic_image(*this, x);
  const auto at = [&](double end) {
    const double y = value(end);
    const bool exact = (end == 0 && std::isfinite(y)) || (end == 1 && y == 0);
    return exact ? Interval::of(y) : around(y);
  };
  const Interval ends = hull(at(x.lower), at(x.upper));
  switch (kind) {
    case Kind::exp: return intersect(ends, non_negative);
    case Kind::tanh: return intersect(ends, {-1, 1});
    case Kind::entropy: {
      const Interval dip = around(1 / std::numbers::e);
      return intersect(x, dip).empty() ? ends : hull(ends, -dip);
    }
    default: return ends;
  }
}

Interval Curve::preimage(Interval y, Interval x) const {
  x = intersect(x, domain());
  if (x.empty()) return x;
  const auto through = [&](Interval range, auto inverse) {
    if (range.empty()) return range;
    return intersect(x, hull(around(inverse(range.lower)), around(inverse(range.upper))));
  };
  switch (kind) {
    case Kind::exp:
      return through(intersect(y, non_negative), [](double end) { return std::log(end); });
    case Kind::log: return intersect(x, Curve{Kind::exp}.image(y));
    case Kind::entropy: return intersect(x, {0, std::max(std::numbers::e + euler_margin, y.upper)});
    case Kind::tanh:
      return through(intersect(y, {-1, 1}), [](double end) { return std::atanh(end); });
    case Kind::atan:
      return through(y, [](double end) {
        return std::abs(end) > std::numbers::pi / 2 ? end * infinity : std::tan(end);
      });
    case Kind::sin:
    case Kind::cos: return periodic_preimage(*this, y, x);
    default: return power_preimage(*this, y, x);
  }
}

Curve::Support Curve::support(Side side, double slope, Interval x) const {
  x = intersect(x, domain());
  const double sign = sign_of(side);
  if ((kind == Kind::sin || kind == Kind::cos) && x.magnitude() > max_periodic_argument) {
    const Interval rest = Interval{-1, 1} - slope * x;
    return {rest.lower, slope > 0 ? x.upper : x.lower};
  }
  if (x.upper == infinity && !(sign * this->slope(infinity) > slope)) return {-infinity, infinity};
  if (x.lower == -infinity && !(sign * this->slope(-infinity) < slope)) {
    return {-infinity, -infinity};
  }
  Support lowest{infinity, missing};
  const auto consider = [&](double at) {
    if (!x.contains(at)) return;
    // An end at zero is approached from inside.
    if (at == 0 && (x.lower == 0 || x.upper == 0)) at = x.lower == 0 ? 0.0 : -0.0;
    const double height = sign * value(at);
    if (height == infinity && std::isfinite(at)) return;
    double offset = height - slope * at;
    offset -= offset_error_factor * library_error * (std::abs(height) + std::abs(slope * at)) +
              (at == 0 ? 0 : tiny_number);
    // A stationary point beyond the largest number leaves the offset unknown.
    if (std::isnan(offset) || std::isinf(at)) offset = -infinity;
    if (offset < lowest.offset) lowest = {offset, at};
  };
  if (std::isfinite(x.lower)) consider(x.lower);
  if (std::isfinite(x.upper)) consider(x.upper);
  visit_stationary(*this, sign * slope, x, consider);
  return lowest.offset == infinity ? Support{-infinity, x.clamp(0)} : lowest;
}

}  // namespace tourney::workers::minlp
