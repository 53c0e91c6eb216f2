#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <vector>

#include "tests/support/namespace.hpp"
#include "tests/workers/minlp/solvers/spatial/random_inputs.hpp"
#include "workers/minlp/solvers/spatial/envelopes/envelopes.hpp"
#include "workers/minlp/solvers/spatial/envelopes/locks.hpp"

namespace tourney::workers::minlp {
namespace {

/// The reference values have more digits than the code under test.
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
  RandomInputs inputs(1);
  for (int trial = 0; trial < 100'000; ++trial) {
    const Interval a = inputs.interval();
    const Interval b = inputs.interval();
    const Precise x = inputs.inside(a);
    const double y = inputs.inside(b);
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
  RandomInputs inputs(2);
  for (const Curve& curve : every_curve()) {
    for (int trial = 0; trial < 4000; ++trial) {
      const Interval range = inputs.interval();
      const double x = inputs.inside(range);
      const Precise y = precise_value(curve, x);
      if (!(std::abs(y) < 1e300)) continue;
      ASSERT_TRUE(holds(curve.image(range), y)) << curve.text("x") << " at " << x;
      const auto near = static_cast<double>(y);
      Interval values{std::nextafter(near, -infinity), std::nextafter(near, infinity)};
      if (inputs.below(2) == 0) values = hull(values, inputs.interval());
      ASSERT_TRUE(curve.preimage(values, range).contains(x)) << curve.text("x") << " at " << x;
    }
  }
}

/// Returns a reformulation with the variables x and y, and one operator on them.
Reformulation one_operator(Definition definition, bool integer = false) {
  return {.originals = 2,
          .definitions = {{}, {}, std::move(definition)},
          .integer = {integer, false, false}};
}

/// Builds every facet there is for `at`, and checks that the exact point satisfies it.
void expect_envelope_holds(const Reformulation& problem, const Box& box, const Point& at,
                           const std::array<Precise, 3>& exact, int& built) {
  for (const Side side : both_sides) {
    std::vector<Facet> facets = first_facets(problem, 2, side, box, 3);
    facets.push_back(facet_at(problem, 2, side, at, box));
    for (const Facet& facet : facets) {
      const std::optional<Inequality> cut = facet_inequality(problem, facet, box);
      if (!cut) continue;
      ++built;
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
  RandomInputs inputs(3);
  for (const Curve& curve : every_curve()) {
    int built = 0;
    for (int trial = 0; trial < 1200 && !HasFailure(); ++trial) {
      const bool integer = trial % 4 == 0;
      const Interval range = integer ? round_inwards(inputs.interval()) : inputs.interval();
      if (range.empty()) continue;
      const double x = integer ? std::round(inputs.inside(range)) : inputs.inside(range);
      const Precise y = precise_value(curve, x);
      if (!(std::abs(y) < 1e300)) continue;
      const Point at{inputs.below(2) == 0 ? x : inputs.inside(range), 0, 0};
      expect_envelope_holds(one_operator({Operation::curve, {{0, 1}}, 0, curve}, integer),
                            {range, {}, {}}, at, {x, 0, y}, built);
    }
    ASSERT_GT(built, 1000) << curve.text("x");
  }
}

TEST(Envelopes, HoldProductsAndQuotientsOnRandomBoxes) {
  RandomInputs inputs(4);
  int built = 0;
  for (int trial = 0; trial < 20'000 && !HasFailure(); ++trial) {
    const bool product = trial % 2 == 0;
    const Reformulation problem =
        one_operator({product ? Operation::product : Operation::quotient, {{0, 1}, {1, 1}}, 0, {}});
    Box box{inputs.interval(), inputs.interval(), {}};
    const Precise x = inputs.inside(box[0]);
    const Precise y = inputs.inside(box[1]);
    if (y == 0) continue;
    box[2] = problem.definitions[2].image(box);
    const Point at{inputs.inside(box[0]), inputs.inside(box[1]), inputs.inside(box[2])};
    expect_envelope_holds(problem, box, at, {x, y, product ? x * y : x / y}, built);
  }
  EXPECT_GT(built, 50'000);
}

TEST(Envelopes, OfAnOddPowerAcrossZeroAreTheConvexHull) {
  // The tangent to x^3 at 1 passes through (-2, -8).
  const Reformulation problem = one_operator({Operation::curve, {{0, 1}}, 0, Curve::raising_to(3)});
  const Inequality cut =
      facet_inequality(problem, {2, Side::below, 0}, {{-2, 2}, {}, {}}).value_or(Inequality{});
  ASSERT_EQ(cut.terms.size(), 2);
  EXPECT_NEAR(cut.terms[1].coefficient, -3, 1e-6);
  EXPECT_NEAR(cut.min, -2, 1e-6);
}

}  // namespace
}  // namespace tourney::workers::minlp
