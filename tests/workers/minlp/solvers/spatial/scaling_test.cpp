#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <string>

#include "tests/support/namespace.hpp"
#include "tests/workers/minlp/solvers/spatial/random_inputs.hpp"
#include "tests/workers/minlp/solvers/spatial/searched.hpp"

namespace tourney::workers::minlp {
namespace {

struct KnownOptimum {
  const char* text;
  /// The optimum is as if the model minimised.
  double optimum;
};

TEST(Scaling, SolvesModelsInAwkwardUnits) {
  for (const auto& [text, optimum] : std::initializer_list<KnownOptimum>{
           {"var y >= 0, <= 1200; minimize z: y/1000 - 3*(y/1000)^6;", -7.757952},
           {"var y integer >= 0, <= 1200; minimize z: y/1000 - 3*(y/1000)^6;", -7.757952},
           {"var y >= 0, <= 1200; minimize z: y/1000 - 3e-18*(y - 200)^6;", -1.8},
           {"var y >= 0, <= 1.01e6; minimize z: y/1e6 - 3*(y/1e6)^60;", -4.4400901},
           {"var b binary; var y >= 0, <= 2000; minimize z: 1e6*b + 0.001*y - 1e-12*y^4;", -14},
           {"var x >= 0, <= 1200; var y >= 0, <= 1200; minimize z: 0.7*(x/1000) - 1.4*(x/1000)^5"
            "- 1.9*(x/1000)^6 - y/1000 - 0.2*(y/1000)^2 + 0.6*(y/1000)^6 + 0.5*(x/1000)*(y/1000);",
            -8.625117},
           {"var x >= 1, <= 2; minimize z: 1e19*x;", 1e19},
           {"var x >= 0, <= 2; var y >= 0, <= 2; maximize z: x + y;"
            "s.t. c: 1e-9*(x^2 + y^2) <= 2e-9;",
            -2},
           {"var x >= 0; var y >= 0; maximize z: 1e14*x*y; s.t. c: x + y <= 2e-7;", -1},
           {"var x >= -1e30, <= 1e30; var y >= -1e30, <= 1e30; minimize z: 0.3*x + 0.1*y;"
            "s.t. a: 0.7*x + y >= 1.7; s.t. b: 3*x - y >= 2;",
            0.4}}) {
    const Searched found = search(text);
    EXPECT_TRUE(found.closed() && !found.infeasible) << text;
    EXPECT_NEAR(found.objective, optimum, 1e-4 * std::abs(optimum)) << text;
    EXPECT_LE(found.bound, optimum + 1e-6 * std::abs(optimum)) << text;
  }
}

TEST(Scaling, GainsNothingByATolerance) {
  for (const auto& [text, optimum] : std::initializer_list<KnownOptimum>{
           {"var flow >= 0, <= 20; var open binary; minimize cost: 5*open - flow;"
            "s.t. link: flow <= 1e7*open;",
            -15},
           {"var a >= 0, <= 5; var b >= 0, <= 5; minimize cost: (a - 3)^2 + b^2;"
            "s.t. tip: (2 - a)^3 - b >= 0;",
            1},
           {"var a >= 0, <= 5; var b >= 0, <= 5; var c >= 0, <= 5;"
            "minimize cost: (a + c - 3)^2 + b^2; s.t. tip: (2 - a - c)^3 - b >= 0;",
            1},
           {"var x0 >= 1e-12, <= 1; var x1 >= 1e-9, <= 1; var x2 >= 0, <= 0.001;"
            "minimize z: 2.22*log(x0) - 0.92*x0*log(x1) + 3.35*sqrt(x1);"
            "s.t. c0: -4.51*x0*log(x1) - 2.91*x2*log(x2) >= 0.020101567845392437;"
            "s.t. c1: -2.1*(x1 + 3.73*x0)^2 - 3.09*x2 <= -0.20907294623756556;",
            -59.4661}}) {
    const Searched found = search(text);
    EXPECT_TRUE(found.closed() && !found.infeasible) << text;
    EXPECT_NEAR(found.objective, optimum, 1e-4 * std::abs(optimum)) << text;
  }
}

TEST(Scaling, LosesNoSolutionToCancellation) {
  for (const auto& [text, optimum] : std::initializer_list<KnownOptimum>{
           {"var x >= 0; var y >= 0, <= 1e13; minimize z: x - 1.00000000001*y; s.t. c: x >= y;",
            -99.99},
           {"var x >= 0; var y >= 0; minimize z: x - 1.00000000001*y; s.t. c: x >= y;", -1e9},
           {"var b binary; var y >= 0; minimize z: 1e6*b - 1e-12*y;", -1e9},
           {"var x >= 1e8, <= 100000001; minimize z: (x - 100000000.3)*(x - 100000000.7);", -0.04},
           {"var x >= 1e8, <= 100000001; minimize z: (x - 100000000.1)*(x - 100000000.7);", -0.09},
           {"var b binary; minimize z: (1e17*(1 - b) - 0.3)^3;", -0.027},
           {"var b binary; minimize z: (1e17*(1 - b) - 0.3*b)^3;", -0.027},
           {"var x >= 1, <= 2; maximize z: 1e17*x/(x + 1e17);", -2},
           {"var x >= 0; minimize z: min(x - 0.3, 1e17);", -0.3},
           {"var x >= 0, <= 1; minimize z: max(x - 0.3, -1e17);", -0.3},
           {"var b binary; var x >= 0, <= 1; maximize z: x + b; s.t. c: x^3 <= (1e17*(1 - b) + "
            "0.3)^3;",
            -1.3},
           {"var b binary; var c binary; var n integer >= -1, <= 3; minimize z: b;"
            "s.t. e: 9*(c - 0.7)*(b + 0.3) - exp(b) - 7e8*n/(n + 1.3) = 2333333330.443333;",
            0},
           {"var x integer >= 1, <= 2; var y integer >= 1, <= 2; var w integer >= 0, <= 1;"
            "minimize z: w; s.t. c: 100000000000.1*x + 200000000000.2*y <= 300000000000.3*w;",
            1}}) {
    const Searched found = search(parse_mod("x.mod", text), {}, 0.05 * second_of_work);
    EXPECT_FALSE(found.infeasible) << text;
    EXPECT_LE(found.bound, optimum + 1e-7) << text;
  }
}

TEST(Scaling, CallsNoBoundedModelUnbounded) {
  for (const char* text :
       {"var x >= 0; var y >= 0; maximize z: x; s.t. a: x <= y; s.t. b: y <= 0.999999999999995*x + "
        "1;",
        "var x >= 0; var y >= 0; maximize z: x; s.t. a: 1e-25*x + y <= 1e-10;"}) {
    EXPECT_FALSE(search(parse_mod("x.mod", text), {}, 0.05 * second_of_work).unbounded) << text;
  }
}

/// This model over x1, x2 and x3 can be written in any units.
struct Rescalable {
  std::array<Interval, 3> ranges;
  /// This many of the first variables are integers, which keep their units.
  int integers = 0;
  std::string objective;
  /// Each row's expression is at most its number.
  std::vector<std::pair<std::string, int>> rows = {};

  /// `factor` returns a scale for each variable and row.
  template <class Factor>
  [[nodiscard]] std::string text(const Factor& factor, double objective_factor) const {
    std::string declarations;
    std::string functions = fmt::format("minimize z: {}*({});\n", objective_factor, objective);
    for (const auto& [body, max] : rows) {
      const double by = factor();
      functions += fmt::format("s.t. c{}: {}*({}) <= {};\n", functions.size(), by, body, by * max);
    }
    for (int index = 0; index < 3; ++index) {
      const double unit = index < integers ? 1 : factor();
      declarations +=
          fmt::format("var y{} >= {}, <= {}{};\n", index, unit * ranges.at(index).lower,
                      unit * ranges.at(index).upper, index < integers ? ", integer" : "");
      const std::string name = fmt::format("x{}", index + 1);
      for (auto at = functions.find(name); at != std::string::npos; at = functions.find(name)) {
        functions.replace(at, name.size(), fmt::format("(y{}/{})", index, unit));
      }
    }
    return declarations + functions;
  }
};

/// Compares a search in random units with a grid and with a search in plain units. Returns whether
/// it closed the gap.
bool expect_same_optimum(const Rescalable& model, RandomInputs& inputs, double max_work) {
  const auto factor = [&] { return std::pow(10, inputs.between(-6.0, 6.0)); };
  const double objective_factor = factor();
  const std::string text = model.text(factor, objective_factor);
  SCOPED_TRACE(text);
  Model plain = parse_mod("plain.mod", model.text([] { return 1.0; }, 1));
  const Searched usual = search(plain, {}, max_work);
  const Searched found = search(parse_mod("rescaled.mod", text), {}, max_work);
  // A point on a boundary may be outside it once the data are rounded.
  for (Constraint& row : plain.constraints) row.upper -= 1e-9;
  const double best = enumerate(plain);
  EXPECT_FALSE(found.unbounded || (found.infeasible && best < infinity));
  EXPECT_LE(found.bound / objective_factor, best + 1e-6 * (1 + std::abs(best)));
  if (usual.closed() && !usual.infeasible) {
    const double slack = 2e-4 * (1 + std::abs(usual.objective));
    EXPECT_LE(found.bound / objective_factor, usual.objective + slack);
    EXPECT_GE(found.objective / objective_factor, usual.bound - slack);
  }
  return found.closed();
}

std::array<Interval, 3> random_ranges(RandomInputs& inputs) {
  std::array<Interval, 3> ranges;
  for (Interval& range : ranges) {
    range.lower = inputs.between(-1, 0);
    range.upper = inputs.between(1, 2);
  }
  return ranges;
}

TEST(Scaling, LeavesTheOptimumOfRandomPolynomialsAndSolvesMost) {
  RandomInputs inputs(13);
  const auto polynomial = [&](int terms, int degree) {
    std::string sum = "0";
    for (int term = 0; term < terms; ++term) {
      const double coefficient = inputs.between(-30, 30) / 10.0;
      const int variable = inputs.between(1, 3);
      sum += fmt::format(" + ({})*x{}^{}", coefficient, variable, inputs.between(1, degree));
      if (inputs.below(4) == 0) sum += fmt::format("*x{}", inputs.between(1, 3));
    }
    return sum;
  };
  constexpr int trials = 200;
  int closed = 0;
  for (int trial = 0; trial < trials && !HasFailure(); ++trial) {
    Rescalable model{random_ranges(inputs), trial % 3 == 0 ? 1 : 0, polynomial(7, 6)};
    for (int row = inputs.between(0, 2); row > 0; --row) {
      const std::string body = polynomial(4, 3);
      model.rows.emplace_back(body, inputs.between(1, 3));
    }
    closed += expect_same_optimum(model, inputs, second_of_work) ? 1 : 0;
  }
  EXPECT_GE(closed, 0.95 * trials);
}

TEST(Scaling, LeavesTheOptimumOfRandomFunctions) {
  RandomInputs inputs(14);
  constexpr int trials = 400;
  int closed = 0;
  for (int trial = 0; trial < trials && !HasFailure(); ++trial) {
    Rescalable model{random_ranges(inputs), inputs.between(0, 2), inputs.expression(3, 2)};
    if (trial % 2 == 0) {
      const std::string body = inputs.expression(3, 2);
      model.rows.emplace_back(body, inputs.between(1, 4));
    }
    try {
      closed += expect_same_optimum(model, inputs, 0.02 * second_of_work) ? 1 : 0;
    } catch (const Unsupported&) {
      // The model may divide by x1 - x1, or have an optimum out of range.
    }
  }
  EXPECT_GT(closed, 0.5 * trials);
}

}  // namespace
}  // namespace tourney::workers::minlp
