#include <gtest/gtest.h>

#include <algorithm>

#include "tests/support/namespace.hpp"
#include "tests/workers/minlp/solvers/spatial/searched.hpp"
#include "tests/workers/minlp/solvers/spatial/structured_models.hpp"
#include "workers/minlp/solvers/spatial/branching/candidates.hpp"
#include "workers/minlp/solvers/spatial/heuristics/annealing.hpp"
#include "workers/minlp/solvers/spatial/heuristics/diving.hpp"
#include "workers/minlp/solvers/spatial/heuristics/feasibility_pump.hpp"
#include "workers/minlp/solvers/spatial/heuristics/neighbourhoods.hpp"
#include "workers/minlp/solvers/spatial/heuristics/sequential_lp.hpp"
#include "workers/minlp/solvers/spatial/reformulation/reformulate.hpp"

namespace tourney::workers::minlp {
namespace {

/// Holds a model with its root's relaxation solved.
struct SolvedRoot {
  explicit SolvedRoot(const std::string& text) : model(parse_mod("x.mod", text)) {
    EXPECT_TRUE(propagator.tighten_all(box));
    bounder.relaxation.load(box);
    EXPECT_LT(bounder.relaxation.solve(box), infinity);
    start = bounder.relaxation.warm_start();
    point = bounder.relaxation.point();
  }

  /// Returns the objective as if the model minimised, or infinity if the point is no solution.
  [[nodiscard]] double value_of(Point at) const {
    at.resize(problem.originals);
    const Check check = verify_point(model, at, {.feasibility = 1e-6});
    return check.outcome == Check::Outcome::verified ? sign_of(model.sense) * check.objective
                                                     : infinity;
  }

  Model model;
  Reformulation problem = reformulate(model, declared_box(model));
  Box box = problem.box;
  Implications implications;
  tourney::testing::RecordingContext context{spatial_solver().spec, {}, {}};
  Propagator propagator{problem, true};
  Incumbent incumbent{model, problem, context};
  Bounder bounder{problem, box, implications, propagator, incumbent, never_stop};
  WarmStart start;
  Point point;
};

TEST(SequentialLp, ReachesTheOptimumFromAnyStart) {
  // The first optimum is a vertex, and the second is not. The third starts at a pole at times.
  const std::array<std::pair<const char*, double>, 3> cases{
      {{"var x >= 0, <= 9; var y >= 0, <= 9; minimize z: x; s.t. a: x*y = 6; s.t. b: y - x = 1;",
        2},
       {"var x >= -2, <= 2; var y >= -2, <= 2; minimize z: 3*x + 4*y; s.t. a: x^2 + y^2 <= 1;", -5},
       {"var x >= 0, <= 9; var y >= 0, <= 99; minimize z: x + y; s.t. a: y = 4/x;", 4}}};
  RandomInputs inputs(27);
  for (const auto& [text, optimum] : cases) {
    const SolvedRoot root(text);
    for (int trial = 0; trial < 20; ++trial) {
      Point point{inputs.inside(root.problem.box[0]), inputs.inside(root.problem.box[1])};
      EXPECT_TRUE(SequentialLp(root.problem, root.problem.box, never_stop)
                      .optimise(root.problem.box, point, 100))
          << text;
      EXPECT_NEAR(root.value_of(point), optimum, 1e-3) << text;
    }
  }
}

TEST(SequentialLp, RestoresAPointWithoutStrayingAndAdmitsFailure) {
  const SolvedRoot root(
      "var x >= -9, <= 9; var y >= -9, <= 9; minimize z: x; s.t. a: 1e4*x^2 + 1e4*y^2 = 25e4;");
  SequentialLp lps(root.problem, root.box, never_stop);
  Point point{3.001, 4.001};
  EXPECT_TRUE(lps.restore(root.box, point));
  EXPECT_NEAR(root.value_of(point), 3, 0.01);
  Box inside = root.box;
  inside[0] = inside[1] = {-1, 1};
  EXPECT_FALSE(lps.restore(inside, point));
}

TEST(Annealer, FindsTheOptimumOfAssignmentsWithOrWithoutAnObjectiveVariable) {
  RandomInputs inputs(28);
  for (int trial = 0; trial < 6; ++trial) {
    std::string text;
    std::string cost = "0";
    for (int cell = 0; cell < 9; ++cell) text += fmt::format("var b{} binary;", cell);
    for (int line = 0; line < 3; ++line) {
      text +=
          fmt::format("s.t. r{}: b{} + b{} + b{} = 1;", line, 3 * line, 3 * line + 1, 3 * line + 2);
      text += fmt::format("s.t. c{0}: b{0} + b{1} + b{2} = 1;", line, line + 3, line + 6);
    }
    for (int term = 0; term < 40; ++term)
      cost +=
          fmt::format(" + ({})*b{}*b{}", inputs.between(-9, 9), inputs.below(9), inputs.below(9));
    const SolvedRoot plain(fmt::format("{} minimize z: {};", text, cost));
    const SolvedRoot carried(fmt::format("{} var v; minimize z: v; s.t. o: v >= {};", text, cost));
    for (const SolvedRoot* const root : {&plain, &carried}) {
      auto annealer = Annealer::of(root->problem, root->box);
      ASSERT_TRUE(annealer);
      double best = infinity;
      for (int restart = 0; restart < 10; ++restart) {
        const auto found = annealer->search(Point(10), 1e3, inputs, never_stop);
        ASSERT_TRUE(found);
        ASSERT_LT(plain.value_of(*found), infinity);
        best = std::min(best, plain.value_of(*found));
      }
      EXPECT_EQ(best, enumerate(plain.model));
    }
  }
  const SolvedRoot mixed(on_off_model(inputs));
  EXPECT_FALSE(Annealer::of(mixed.problem, mixed.box));
}

TEST(Heuristics, DivesAndThePumpEndAtSolutions) {
  RandomInputs inputs(29);
  std::array<int, 3> successes{};
  for (int trial = 0; trial < 40; ++trial) {
    const std::string packing = packing_model(inputs);
    SolvedRoot pumped(packing);
    if (const auto end = pump_feasibility(pumped.bounder, pumped.box, pumped.start, pumped.point,
                                          inputs, infinity)) {
      EXPECT_LT(pumped.value_of(*end), infinity);
      ++successes[0];
    }
    // The pump must have put the objective back.
    pumped.bounder.relaxation.load(pumped.box);
    EXPECT_NEAR(pumped.bounder.relaxation.solve(pumped.box), pumped.point[pumped.problem.objective],
                1e-6);

    // A dive offers its LPs' points to the incumbent on the way.
    SolvedRoot dived(packing);
    if (const auto end = dive_on_relaxation(dived.bounder, dived.box, dived.start, dived.point,
                                            inputs, infinity))
      dived.incumbent.offer(*end);
    successes[1] += dived.incumbent.exists() ? 1 : 0;

    SolvedRoot nonlinear(on_off_model(inputs));
    const Point end =
        dive_on_model(nonlinear.bounder, nonlinear.box, nonlinear.point, infinity).point;
    successes[2] += nonlinear.value_of(end) < infinity ? 1 : 0;
  }
  EXPECT_GE(std::ranges::min(successes), 30) << ::testing::PrintToString(successes);
}

TEST(Neighbourhood, IsSmallerThanTheRootAndKeepsToTheIncumbent) {
  RandomInputs inputs(30);
  std::string text = "var y >= 0, <= 4; var w >= 0, <= 4;";
  std::string sum = "y*w - y";
  for (int item = 0; item < 20; ++item) {
    text += fmt::format("var b{} binary;", item);
    sum += fmt::format(" + {}*b{}", inputs.between(1, 9), item);
  }
  SolvedRoot root(fmt::format("{} maximize z: {};", text, sum));
  Point solution(22);
  solution[0] = solution[1] = 1;
  ASSERT_TRUE(root.incumbent.offer(solution));
  for (const Neighbourhood neighbourhood :
       {Neighbourhood::agreeing, Neighbourhood::nearby, Neighbourhood::linear}) {
    Box box = root.box;
    ASSERT_TRUE(narrow_to(neighbourhood, 0.25, root.bounder, box, root.point, inputs));
    const auto free = std::count_if(box.begin() + 2, box.begin() + 22,
                                    [](Interval range) { return range.width() > 0; });
    EXPECT_EQ(free, neighbourhood == Neighbourhood::linear ? 20 : 5);
    EXPECT_EQ(box[0].width() * box[1].width() == 0, neighbourhood == Neighbourhood::linear);
    for (Index variable = 0; variable < 22; ++variable)
      EXPECT_TRUE(box[variable].contains(solution[variable]));
  }
}

}  // namespace
}  // namespace tourney::workers::minlp
