#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <optional>

#include "tests/support/namespace.hpp"
#include "tests/workers/minlp/solvers/spatial/random_inputs.hpp"
#include "workers/minlp/formats/mod_reader.hpp"
#include "workers/minlp/solvers/spatial/envelopes/convexity.hpp"
#include "workers/minlp/solvers/spatial/reformulation/derivatives.hpp"
#include "workers/minlp/solvers/spatial/reformulation/reformulate.hpp"
#include "workers/minlp/solvers/spatial/tightening/propagation.hpp"

namespace tourney::workers::minlp {
namespace {

/// This holds a random objective over three variables, and points where it is well behaved.
struct Sampled {
  std::string text;
  Model model;
  Reformulation problem;
  /// The points have values for the auxiliaries too.
  std::vector<Point> points = {};
  std::vector<double> values = {};
};

std::optional<Sampled> sample(RandomInputs& inputs) {
  std::string text;
  for (int variable = 1; variable <= 3; ++variable) {
    const int lower = inputs.between(-3, 2);
    text += fmt::format(
        "var x{} >= {}{};\n", variable, lower,
        inputs.below(5) == 0 ? "" : fmt::format(", <= {}", lower + inputs.between(0, 5)));
  }
  text += "minimize z: " + inputs.expression(3, 3) + ";\n";
  const Model model = parse_mod("random.mod", text);
  std::vector<Point> points;
  std::vector<double> values;
  for (int trial = 0; trial < 20; ++trial) {
    Point point;
    for (const Variable& variable : model.variables) {
      point.push_back(inputs.between(variable.lower, std::min(variable.upper, 9.0)));
    }
    const std::vector<double> nodes = model.graph.evaluate(point);
    if (!std::ranges::all_of(nodes, [](double value) { return std::abs(value) < 1e4; })) continue;
    values.push_back(model.objective.value(point, nodes));
    points.push_back(point);
  }
  if (points.empty()) return std::nullopt;
  Sampled made{text, model, reformulate(model, declared_box(model)), points, values};
  for (Point& point : made.points) made.problem.complete(point);
  return made;
}

template <class Check>
void for_random_models(std::uint64_t seed, const Check& check) {
  RandomInputs inputs(seed);
  for (int trial = 0; trial < 3000 && !::testing::Test::HasFailure(); ++trial) {
    const std::optional<Sampled> sampled = sample(inputs);
    if (!sampled) continue;
    SCOPED_TRACE(sampled->text);
    check(*sampled, inputs);
  }
}

bool nearly_holds(Interval range, double value) {
  return range.excess(value) <= 1e-7 * (1 + std::abs(value));
}

TEST(Reformulation, EqualsTheModelAndKeepsItsPoints) {
  for_random_models(5, [](const Sampled& sampled, RandomInputs& inputs) {
    const Reformulation& problem = sampled.problem;
    for (std::size_t index = 0; index < sampled.points.size(); ++index) {
      const Point& point = sampled.points[index];
      const double value = sampled.values[index];
      ASSERT_NEAR(point[problem.objective], value, 1e-6 * (1 + std::abs(value)));
      Box box = problem.box;
      const double slack = 1e-5 + inputs.uniform();
      box.back() = intersect(box.back(), {value - slack, value + slack});
      ASSERT_TRUE(Propagator(problem, true).tighten_all(box));
      for (Index variable = 0; variable < problem.size(); ++variable) {
        ASSERT_TRUE(nearly_holds(box[variable], point[variable])) << "variable " << variable;
      }
    }
  });
}

TEST(ConvexPieces, HaveTangentPlanesThatCutOffNoPoint) {
  int planes = 0;
  for_random_models(6, [&](const Sampled& sampled, RandomInputs&) {
    const Reformulation& problem = sampled.problem;
    for (const ConvexPiece& piece : find_convex_pieces(problem, problem.box)) {
      for (const Point& at : sampled.points) {
        const std::optional<Inequality> plane = tangent_plane(problem, piece, at, problem.box);
        if (!plane) continue;
        ++planes;
        for (const Point& point : sampled.points) ASSERT_LE(plane->violation(point), 1e-7);
      }
    }
  });
  EXPECT_GT(planes, 3000);
}

TEST(Derivatives, AgreeWithDifferences) {
  int compared = 0;
  for_random_models(7, [&](const Sampled& sampled, RandomInputs&) {
    const Reformulation& problem = sampled.problem;
    std::optional<Derivatives> made = Derivatives::of(problem, std::array<Index, 3>{0, 1, 2},
                                                      std::array{problem.objective}, 10'000);
    if (!made) FAIL();
    Derivatives& derivatives = *made;
    // This returns the value, then the gradient, a step away from the first point.
    const auto after_step = [&](int variable, double step) {
      Point point = sampled.points.front();
      point[variable] += step;
      problem.complete(point);
      derivatives.differentiate(point);
      std::array<double, 4> found{point[problem.objective]};
      const std::vector<int>& support = derivatives.support(problem.objective);
      for (std::size_t entry = 0; entry < support.size(); ++entry) {
        found.at(1 + support[entry]) = derivatives.gradient(problem.objective)[entry];
      }
      return found;
    };
    const auto expect_slope = [&](double exact, int of, int by) {
      const auto slope = [&](double step) {
        return (after_step(by, step).at(of) - after_step(by, 0).at(of)) / step;
      };
      const double mean = (slope(1e-6) + slope(-1e-6)) / 2;
      // The two sides differ at a kink, and near a pole.
      if (!(std::abs(slope(1e-6) - mean) < 1e-4 * (1 + std::abs(mean))) || !std::isfinite(exact))
        return;
      ++compared;
      EXPECT_NEAR(exact, mean, 1e-3 * (1 + std::abs(mean)));
    };
    const std::array<double, 4> here = after_step(0, 0);
    std::vector<double> weights(problem.size());
    weights.back() = 1;
    std::vector<double> hessian(derivatives.hessian_entries().size());
    derivatives.hessian(sampled.points.front(), weights, hessian);
    std::array<std::array<double, 3>, 3> dense{};
    for (std::size_t entry = 0; entry < hessian.size(); ++entry) {
      const auto [row, column] = derivatives.hessian_entries()[entry];
      dense.at(row).at(column) = hessian[entry];
    }
    for (int row = 0; row < 3; ++row) {
      expect_slope(here.at(1 + row), 0, row);
      for (int column = 0; column <= row; ++column)
        expect_slope(dense.at(row).at(column), 1 + row, column);
    }
  });
  EXPECT_GT(compared, 10'000);
}

Reformulation reformulated(const std::string& text) {
  const Model model =
      parse_mod("x.mod", "var x >= 1, <= 3; var y >= 1, <= 4; var z >= 1, <= 5;" + text);
  return reformulate(model, declared_box(model));
}

std::ptrdiff_t count_of(const Reformulation& problem, Operation operation) {
  return std::ranges::count(problem.definitions, operation, &Definition::operation);
}

TEST(Reformulation, SharesEqualSubExpressions) {
  const Reformulation problem = reformulated(
      "minimize c: x*y + exp(x + z); s.t. a: 2*y*x - exp(z + x) >= -90; s.t. b: x*x + z*x^2 <= 9;");
  EXPECT_EQ(count_of(problem, Operation::product), 2);
  EXPECT_EQ(count_of(problem, Operation::curve), 2);
}

TEST(Reformulation, WritesAConvexQuadraticAsSquaresWhereThatHelps) {
  const std::string convex = "2*x^2 + 2*y^2 + 2*z^2 - 2*x*y + y*z";
  EXPECT_EQ(count_of(reformulated("minimize c: " + convex + ";"), Operation::product), 0);
  EXPECT_EQ(count_of(reformulated("maximize c: " + convex + ";"), Operation::product), 2);
  EXPECT_EQ(count_of(reformulated("minimize c: x^2 + y^2 - 2.000001*x*y;"), Operation::product), 1);
}

TEST(ConvexPieces, AreRecognisedOnlyOnTheirConvexSide) {
  const auto pieces = [](const std::string& objective) {
    const Reformulation problem = reformulated(objective + ";");
    return find_convex_pieces(problem, problem.box).size();
  };
  for (const std::string convex :
       {"x^2/y", "1/x/y^0.5/z", "-x^0.3*y^0.3*z^0.4", "sqrt(x^2 + (y - z)^2 + 1)",
        "log(exp(x) + 2*exp(y - z))", "-y*log(1 + x/y)", "x*log(x/y)"}) {
    EXPECT_EQ(pieces("minimize c: " + convex), 1) << convex;
    EXPECT_EQ(pieces("maximize c: " + convex), 0) << convex;
  }
  EXPECT_EQ(pieces("minimize c: x^2/y^1.5"), 0);
  EXPECT_EQ(pieces("maximize c: x^0.6*y^0.5"), 0);
}

TEST(Reformulation, TakesVeryDeepNesting) {
  std::string nested;
  for (int level = 0; level < 20'000; ++level) nested += level % 2 == 0 ? "sin(x + " : "(y - ";
  const Reformulation problem =
      reformulated("minimize c: " + nested + "z" + std::string(20'000, ')') + ";");
  EXPECT_EQ(count_of(problem, Operation::curve), 10'000);
}

}  // namespace
}  // namespace tourney::workers::minlp
