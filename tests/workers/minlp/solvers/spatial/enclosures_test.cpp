#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <vector>

#include "tests/support/namespace.hpp"
#include "tests/workers/minlp/solvers/spatial/dice.hpp"
#include "workers/minlp/solvers/spatial/envelopes/envelopes.hpp"
#include "workers/minlp/solvers/spatial/envelopes/locks.hpp"

namespace tourney::workers::minlp {
namespace {

/// More digits than the code under test has.
using Precise = long double;

bool holds(Interval range, Precise value) { return range.lower <= value && value <= range.upper; }

std::vector<Curve> every_curve() {
  using enum Curve::Kind;
  std::vector<Curve> curves{{exp}, {log}, {entropy}, {sin}, {cos}, {tanh}, {atan}};
  for (const double exponent :
       {-3.0, -2.0, -1.0, -0.5, 0.1, 0.5, 1.0, 1.001, 1.852, 2.0, 3.0, 4.0, 7.0}) {
    for (const Curve::Kind kind : {power, even_power, odd_power})
      curves.push_back({kind, exponent});
  }
  return curves;
}

Precise precise_value(const Curve& curve, Precise x) {
  using enum Curve::Kind;
  switch (curve.kind) {
    case power: return x < 0 ? missing : std::pow(x, curve.exponent);
    case even_power: return std::pow(std::abs(x), curve.exponent);
    case odd_power: return std::copysign(std::pow(std::abs(x), curve.exponent), x);
    case exp: return std::exp(x);
    case log: return std::log(x);
    case entropy: return x * std::log(x);
    case sin: return std::sin(x);
    case cos: return std::cos(x);
    case tanh: return std::tanh(x);
    case atan: return std::atan(x);
  }
  return missing;
}

TEST(Intervals, HoldEveryExactResult) {
  Dice dice(1);
  for (int trial = 0; trial < 100'000; ++trial) {
    const Interval a = dice.interval();
    const Interval b = dice.interval();
    const Precise x = dice.inside(a);
    const double y = dice.inside(b);
    ASSERT_TRUE(holds(a + b, x + y) && holds(a - b, x - y)) << trial;
    ASSERT_TRUE(holds(a * b, x * y) && holds(y * a, x * y)) << trial;
    if (y == 0) continue;
    ASSERT_TRUE(holds(divide(a, b), x / y) && holds(a / y, x / y)) << trial;
  }
}

TEST(Intervals, KeepExactResultsExactAndSurviveOverflow) {
  EXPECT_EQ((Interval{1, 2} - Interval{-3, 1}), (Interval{0, 5}));
  EXPECT_EQ((Interval{-2, 3} * Interval{0, infinity}), Interval{});
  EXPECT_EQ((Interval{0, 0} * Interval{}), (Interval{0, 0}));
  EXPECT_EQ(divide({1, 2}, {0, 4}), (Interval{0.25, infinity}));
  EXPECT_EQ(divide({1, 2}, {-1, 4}, {0, 9}), (Interval{0.25, 9}));
  EXPECT_TRUE(divide({1, 2}, {0, 0}).empty());
  EXPECT_EQ(Interval::of(1e200) * Interval::of(1e200), (Interval{largest_number, infinity}));
  EXPECT_GT((Interval::of(1e-200) * Interval::of(1e-200)).upper, 0);
}

TEST(Curves, HaveImagesAndPreimagesThatHoldEveryPoint) {
  Dice dice(2);
  for (const Curve& curve : every_curve()) {
    for (int trial = 0; trial < 4000; ++trial) {
      const Interval range = dice.interval();
      const double x = dice.inside(range);
      const Precise y = precise_value(curve, x);
      if (!(std::abs(y) < 1e300)) continue;
      ASSERT_TRUE(holds(curve.image(range), y)) << curve.text("x") << " at " << x;
      const auto near = static_cast<double>(y);
      Interval values{std::nextafter(near, -infinity), std::nextafter(near, infinity)};
      if (dice.below(2) == 0) values = hull(values, dice.interval());
      ASSERT_TRUE(curve.preimage(values, range).contains(x)) << curve.text("x") << " at " << x;
    }
  }
}

/// x, y, and one operator on them.
Reformulation one_operator(Definition definition, bool integer = false) {
  return {.originals = 2,
          .definitions = {{}, {}, std::move(definition)},
          .integer = {integer, false, false}};
}

/// Draws every facet there is for `at`, and holds it against the exact point.
void expect_envelope_holds(const Reformulation& problem, const Box& box, const Point& at,
                           const std::array<Precise, 3>& exact, int& drawn) {
  for (const Side side : both_sides) {
    std::vector<Facet> facets = first_facets(problem, 2, side, box, 3);
    facets.push_back(facet_at(problem, 2, side, at, box));
    for (const Facet& facet : facets) {
      const std::optional<Inequality> cut = draw(problem, facet, box);
      if (!cut) continue;
      ++drawn;
      Precise sum = 0;
      Precise size = 0;
      for (const Term& term : cut->terms) {
        sum += term.coefficient * exact.at(term.variable);
        size += std::abs(term.coefficient * exact.at(term.variable));
      }
      ASSERT_GE(sum + 1e-18L * size, cut->min)
          << problem.definitions[2].curve.text("x") << " on " << box[0].lower << ' ' << box[0].upper
          << " at " << exact[0] << ", drawn for " << facet.at;
    }
  }
}

TEST(Envelopes, HoldTheirCurveOnRandomBoxes) {
  Dice dice(3);
  for (const Curve& curve : every_curve()) {
    int drawn = 0;
    for (int trial = 0; trial < 1200 && !HasFailure(); ++trial) {
      const bool integer = trial % 4 == 0;
      const Interval range = integer ? whole(dice.interval()) : dice.interval();
      if (range.empty()) continue;
      const double x = integer ? std::round(dice.inside(range)) : dice.inside(range);
      const Precise y = precise_value(curve, x);
      if (!(std::abs(y) < 1e300)) continue;
      const Point at{dice.below(2) == 0 ? x : dice.inside(range), 0, 0};
      expect_envelope_holds(one_operator({Operation::curve, {{0, 1}}, 0, curve}, integer),
                            {range, {}, {}}, at, {x, 0, y}, drawn);
    }
    ASSERT_GT(drawn, 1000) << curve.text("x");
  }
}

TEST(Envelopes, HoldProductsAndQuotientsOnRandomBoxes) {
  Dice dice(4);
  int drawn = 0;
  for (int trial = 0; trial < 20'000 && !HasFailure(); ++trial) {
    const bool product = trial % 2 == 0;
    const Reformulation problem =
        one_operator({product ? Operation::product : Operation::quotient, {{0, 1}, {1, 1}}, 0, {}});
    Box box{dice.interval(), dice.interval(), {}};
    const Precise x = dice.inside(box[0]);
    const Precise y = dice.inside(box[1]);
    if (y == 0) continue;
    box[2] = problem.definitions[2].image(box);
    const Point at{dice.inside(box[0]), dice.inside(box[1]), dice.inside(box[2])};
    expect_envelope_holds(problem, box, at, {x, y, product ? x * y : x / y}, drawn);
  }
  EXPECT_GT(drawn, 50'000);
}

TEST(Envelopes, OfAnOddPowerAcrossZeroAreTheConvexHull) {
  // The tangent to x^3 at 1 passes through (-2, -8).
  const Reformulation problem = one_operator({Operation::curve, {{0, 1}}, 0, Curve::raising_to(3)});
  const Inequality cut =
      draw(problem, {2, Side::below, 0}, {{-2, 2}, {}, {}}).value_or(Inequality{});
  ASSERT_EQ(cut.terms.size(), 2);
  EXPECT_NEAR(cut.terms[1].coefficient, -3, 1e-6);
  EXPECT_NEAR(cut.min, -2, 1e-6);
}

}  // namespace
}  // namespace tourney::workers::minlp
