#pragma once

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <string>

#include "base/values/random.hpp"
#include "tests/support/namespace.hpp"
#include "workers/minlp/solvers/spatial/arithmetic/interval.hpp"

namespace tourney::workers::minlp {

/// Draws random numbers, intervals and expressions, and makes the awkward ones likely.
class RandomInputs : public Random {
 public:
  using Random::Random;

  int between(int min, int max) { return min + static_cast<int>(below(max - min + 1)); }
  double between(double min, double max) { return min + (max - min) * uniform(); }

  double number() {
    if (below(3) == 0) return between(-3, 3);
    return between(-1.0, 1.0) * std::pow(10, between(-4, 3));
  }

  /// Returns an interval that may be a point, touch or cross zero, or have no end.
  Interval interval() {
    const double end = number();
    Interval range =
        hull(Interval::of(end), Interval::of(below(5) == 0 ? end + 1e-3 * uniform() : number()));
    if (below(8) == 0) range.lower = -infinity;
    if (below(8) == 0) range.upper = infinity;
    return range;
  }

  /// Returns a finite point of `range`, which is often one of its ends.
  double inside(Interval range) {
    const double centre = range.clamp(0);
    const double reach = std::pow(10, between(0, 5));
    const Interval near = intersect(range, {centre - reach, centre + reach});
    switch (below(8)) {
      case 0: return near.lower;
      case 1: return near.upper;
      default: return range.clamp(between(near.lower, near.upper));
    }
  }

  /// Returns an expression in AMPL's notation, over x1 up to that many variables.
  std::string expression(int variables, int depth) {
    if (depth == 0 || below(7) == 0) return fmt::format("x{}", between(1, variables));
    constexpr std::array shapes{"{0} + {1}",
                                "{0} - {1}",
                                "{2}*{0} + {1}",
                                "{0} + {2}",
                                "{2}*{0}",
                                "{0}*{1}",
                                "{0}*{1}",
                                "{0}*{1}",
                                "{0}/{1}",
                                "{2}/{0}",
                                "{0}^2",
                                "{0}^2",
                                "{0}^3",
                                "{0}^4",
                                "{0}^(-1)",
                                "{0}^(-2)",
                                "{0}^1.5",
                                "{0}^0.3",
                                "{0}^(-0.7)",
                                "sqrt({0})",
                                "exp({0}/4)",
                                "log({0})",
                                "log10({0})",
                                "sin({0})",
                                "cos({0})",
                                "tanh({0})",
                                "atan({0})",
                                "abs({0})",
                                "{0}*abs({0})",
                                "{0}*log({0})",
                                "min({0}, {1})",
                                "max({0}, {1})",
                                "max({0} + x1 - x2 + x3 - 2, {1})",
                                "sqrt({0} + {1} + 1)^2",
                                "1.5^{0}",
                                "(abs({0}) + 1)^sin({1})",
                                "sqrt({0}^2 + {1}^2)",
                                "{0}^2/{1}",
                                "log(exp({0}/2) + exp({1}/3))",
                                "{0}^0.4*{1}^0.5",
                                "{1}*exp({0}/{1})",
                                "{0}*log({0}/{1})",
                                "x1*x2^2/x3*{0}",
                                "{0}^2 + {0}*{1} + {1}^2",
                                "cosh({0}/4)",
                                "asinh({0})",
                                "acos({0}/9)",
                                "tan({0}/9)"};
    const std::string left = expression(variables, depth - 1);
    const std::string right = expression(variables, depth - 1);
    const std::string factor = fmt::format("({})", between(1, 7) * (below(2) == 0 ? 0.5 : -1));
    return "(" + fmt::format(fmt::runtime(shapes.at(below(shapes.size()))), left, right, factor) +
           ")";
  }
};

}  // namespace tourney::workers::minlp
