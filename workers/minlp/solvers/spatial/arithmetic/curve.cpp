#include "workers/minlp/solvers/spatial/arithmetic/curve.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace tourney::workers::minlp {
namespace {

/// x log x has its minimum at 1/e = 0.3678..., which these two enclose with room to spare.
constexpr double above_entropy_minimum = 0.37;
constexpr double below_entropy_minimum = 0.36;

/// Returns std::pow(base, exponent), with shortcuts for the common exponents.
double raise(double base, double exponent) {
  if (exponent == 0) return 1;
  if (exponent == 1) return base;
  if (exponent == 2) return base * base;
  if (exponent == -1) return 1 / base;
  return exponent == 0.5 ? std::sqrt(base) : std::pow(base, exponent);
}

}  // namespace

Curve Curve::raising_to(double exponent) {
  if (exponent != std::floor(exponent)) return {Kind::power, exponent};
  return {std::fmod(exponent, 2) == 0 ? Kind::even_power : Kind::odd_power, exponent};
}

Interval Curve::domain() const {
  const bool half = kind == Kind::power || kind == Kind::log || kind == Kind::entropy;
  return half ? non_negative : Interval{};
}

double Curve::value(double x) const {
  switch (kind) {
    case Kind::power: return x < 0 ? missing : raise(std::abs(x), exponent);
    case Kind::even_power: return raise(std::abs(x), exponent);
    case Kind::odd_power: return std::copysign(raise(std::abs(x), exponent), x);
    case Kind::exp: return std::exp(x);
    case Kind::log: return std::log(x);
    case Kind::entropy: return x == 0 ? 0 : x * std::log(x);
    case Kind::sin: return std::sin(x);
    case Kind::cos: return std::cos(x);
    case Kind::tanh: return std::tanh(x);
    case Kind::atan: return std::atan(x);
  }
  return missing;
}

double Curve::slope(double x) const {
  switch (kind) {
    case Kind::power: return x < 0 ? missing : exponent * raise(std::abs(x), exponent - 1);
    case Kind::even_power: return exponent * std::copysign(raise(std::abs(x), exponent - 1), x);
    case Kind::odd_power: return exponent * raise(std::abs(x), exponent - 1);
    case Kind::exp: return std::exp(x);
    case Kind::log: return x < 0 ? missing : 1 / std::abs(x);
    case Kind::entropy: return std::log(x) + 1;
    case Kind::sin: return std::cos(x);
    case Kind::cos: return -std::sin(x);
    case Kind::tanh: return 1 / raise(std::cosh(x), 2);
    case Kind::atan: return 1 / (1 + x * x);
  }
  return missing;
}

double Curve::second_derivative(double x) const {
  if (is_power()) {
    if (exponent == 1) return 0;
    const double outward = exponent * (exponent - 1) * raise(std::abs(x), exponent - 2);
    return kind == Kind::odd_power && std::signbit(x) ? -outward : outward;
  }
  switch (kind) {
    case Kind::log: return -1 / (x * x);
    case Kind::entropy: return 1 / x;
    case Kind::sin:
    case Kind::cos: return -value(x);
    case Kind::tanh: return -2 * value(x) * slope(x);
    case Kind::atan: return -2 * x * raise(slope(x), 2);
    default: return value(x);
  }
}

bool Curve::has_tangents(Side side, Interval x) const {
  x = intersect(x, domain());
  const bool convex = side == Side::below;
  const bool straddles = x.lower < 0 && x.upper > 0;
  const bool convex_outward = exponent < 0 || exponent >= 1;
  switch (kind) {
    case Kind::power: return convex == convex_outward;
    case Kind::even_power: return convex == convex_outward && (!straddles || exponent >= 1);
    case Kind::odd_power: return !straddles && convex == (convex_outward == (x.lower >= 0));
    case Kind::exp:
    case Kind::entropy: return convex;
    case Kind::log: return !convex;
    case Kind::sin:
    case Kind::cos: return (sign_of(side) * image(x)).upper <= 0;
    default: return !straddles && convex == (x.lower < 0);
  }
}

int Curve::direction(Interval x) const {
  x = intersect(x, domain());
  const auto sign = [](Interval range) { return range.lower >= 0 ? 1 : range.upper <= 0 ? -1 : 0; };
  const int outward = exponent > 0 ? 1 : -1;
  switch (kind) {
    case Kind::power: return outward;
    case Kind::even_power: return outward * sign(x);
    case Kind::odd_power: return exponent > 0 || sign(x) != 0 ? outward : 0;
    case Kind::entropy:
      return x.lower > above_entropy_minimum ? 1 : x.upper < below_entropy_minimum ? -1 : 0;
    case Kind::sin: return sign(Curve{Kind::cos}.image(x));
    case Kind::cos: return -sign(Curve{Kind::sin}.image(x));
    default: return 1;
  }
}

std::string Curve::text(const std::string& operand) const {
  if (is_power() && *this == raising_to(exponent)) return fmt::format("{}^{}", operand, exponent);
  switch (kind) {
    case Kind::power: return fmt::format("sqrt({})^{}", operand, 2 * exponent);
    case Kind::even_power:
      return fmt::format("abs({}){}", operand, exponent == 1 ? "" : fmt::format("^{}", exponent));
    case Kind::odd_power: return fmt::format("{0}*abs({0})^{1}", operand, exponent - 1);
    case Kind::exp: return fmt::format("exp({})", operand);
    case Kind::log: return fmt::format("log({})", operand);
    case Kind::entropy: return fmt::format("{0}*log({0})", operand);
    case Kind::sin: return fmt::format("sin({})", operand);
    case Kind::cos: return fmt::format("cos({})", operand);
    case Kind::tanh: return fmt::format("tanh({})", operand);
    case Kind::atan: return fmt::format("atan({})", operand);
  }
  return "";
}

}  // namespace tourney::workers::minlp
