#include <gtest/gtest.h>

#include <algorithm>
#include <array>

#include <csignal>

#include "tests/support/namespace.hpp"
#include "tests/workers/minlp/solvers/spatial/random_inputs.hpp"
#include "workers/clp/abort_guard.hpp"
#include "workers/minlp/solvers/spatial/cuts/mir_and_gomory.hpp"
#include "workers/minlp/solvers/spatial/relaxation/linear_program.hpp"

namespace tourney::workers::minlp {
namespace {

/// This MILP has three integers and two continuous variables, and comes with points that satisfy
/// it.
struct RandomProgram {
  Box box;
  std::vector<bool> integer{true, true, true, false, false};
  Rows rows;
  std::vector<Term> cost;
  std::vector<Point> feasible;

  explicit RandomProgram(RandomInputs& inputs) {
    for (Index variable = 0; variable < 5; ++variable) {
      const double lower = inputs.between(-2, 1);
      box.push_back({lower, lower + inputs.between(1, 4)});
      cost.push_back({variable, inputs.between(-3.0, 3.0)});
    }
    for (int index = 0; index < 4; ++index) {
      Row row{{}, {-infinity, inputs.between(0, 12) / 2.0}};
      for (Index variable = 0; variable < 5; ++variable) {
        const double coefficient = inputs.between(-6, 6) / (index == 0 ? 1.0 : 2.0);
        if (coefficient != 0 && inputs.below(3) > 0) row.terms.push_back({variable, coefficient});
      }
      if (inputs.below(2) == 0) row.range = -row.range;
      rows.push_back(std::make_shared<Row>(row));
    }
    for (int trial = 0; trial < 1500; ++trial) {
      Point point;
      for (Index variable = 0; variable < 5; ++variable) {
        const double grain = integer[variable] ? 1 : 0.25;
        point.push_back(grain * std::round(inputs.inside(box[variable]) / grain));
      }
      if (std::ranges::all_of(
              rows, [&](const auto& row) { return row->range.contains(sum(row->terms, point)); })) {
        feasible.push_back(point);
      }
    }
  }

  static double sum(const std::vector<Term>& terms, const Point& point) {
    return -Inequality{terms}.violation(point);
  }
};

TEST(DualCertificate, HoldsWhateverTheMultipliers) {
  RandomInputs inputs(8);
  for (int trial = 0; trial < 200; ++trial) {
    const RandomProgram random(inputs);
    const std::vector<double> multipliers{inputs.number(), inputs.number(), inputs.number(),
                                          inputs.number()};
    DualCertificate certificate;
    prove_bound(random.rows, multipliers, random.cost, random.box, Point(5), certificate);
    for (const Point& point : random.feasible) {
      const double cost = RandomProgram::sum(random.cost, point) + 1e-13;
      ASSERT_LE(certificate.bound, cost);
      Box box = random.box;
      std::vector<Index> changed;
      tighten_by_reduced_costs(certificate, cost, random.integer, box, changed);
      for (const Index variable : changed) ASSERT_TRUE(box[variable].contains(point[variable]));
    }
  }
}

TEST(DualCertificate, IsNoneWhereAnUnboundedVariableHasTheSlightestCost) {
  // w >= 1 - 1e-10 x lets w fall without end.
  const Rows rows{std::make_shared<Row>(Row{{{0, 1}, {1, 1e-10}}, {1, infinity}})};
  const std::atomic<bool> stop = false;
  LinearProgram program({0, 1}, 2, stop);
  program.set_cost(std::array{Term{0, 1}});
  program.set_rows(rows);
  EXPECT_EQ(program.solve({{}, non_negative}), -infinity);
  EXPECT_NEAR(program.solve({{}, {0, 1}}), 1, 1e-9);
}

TEST(DualCertificate, ChargesTheSlightestCostUpToAFiniteBound) {
  DualCertificate certificate;
  prove_bound({}, {}, std::array{Term{0, 1e6}, Term{1, -1e-18}}, {{0, 1}, {0, 3e18}}, Point(2),
              certificate);
  EXPECT_LE(certificate.bound, -3);
  EXPECT_NEAR(certificate.bound, -3, 1e-12);
}

TEST(DualCertificate, MendsMultipliersThatAreSlightlyOff) {
  // x + y >= 2 and x - y >= 0 give 2 x >= 2, and the last row has no part in that.
  const Rows rows{std::make_shared<Row>(Row{{{0, 1}, {1, 1}}, {2, infinity}}),
                  std::make_shared<Row>(Row{{{0, 1}, {1, -1}}, non_negative}),
                  std::make_shared<Row>(Row{{{0, 1}, {2, 1}}, non_negative})};
  for (const Interval range : {Interval{}, Interval{-1e12, 1e12}, Interval{-5, 1e18}}) {
    DualCertificate certificate;
    prove_bound(rows, std::array{1 + 3e-10, 1 - 1e-10, 1e-17}, std::array{Term{0, 2}},
                {range, range, {}}, Point{1, 1, 0}, certificate);
    EXPECT_LE(certificate.bound, 2);
    EXPECT_NEAR(certificate.bound, 2, 1e-5) << range.upper;
  }
}

TEST(RoundingCuts, KeepATinyCoefficientOfAVastVariable) {
  // n <= 0.5 + 1e-18 w does not round to n <= 0.
  const Rows rows{std::make_shared<Row>(Row{{{0, 1}, {1, -1e-18}}, {-infinity, 0.5}})};
  for (const double max : {1e18, infinity}) {
    for (const Inequality& cut :
         mir_and_gomory_cuts(rows, {{0, 1}, {0, max}}, {true, false}, {0.5, 0}, {})) {
      EXPECT_LE(cut.violation(Point{1, 1e18}), 0);
    }
  }
}

TEST(AbortGuard, SurvivesAFailedAssertionAgainAndAgainButOnlyInside) {
  for (int turn = 0; turn < 3; ++turn) {
    EXPECT_FALSE(completes([] { std::abort(); }));
    EXPECT_TRUE(completes([] {}));
  }
  EXPECT_EXIT(std::abort(), ::testing::KilledBySignal(SIGABRT), "");
}

TEST(RoundingCuts, CutOffTheVertexAndNoSolution) {
  RandomInputs inputs(9);
  const std::atomic<bool> stop = false;
  std::size_t cuts = 0;
  for (int trial = 0; trial < 600; ++trial) {
    const RandomProgram random(inputs);
    LinearProgram program({0, 1, 2, 3, 4}, 5, stop);
    program.set_cost(random.cost);
    program.set_rows(random.rows);
    const double bound = program.solve(random.box);
    for (const Point& point : random.feasible)
      ASSERT_LE(bound, RandomProgram::sum(random.cost, point) + 1e-13);
    if (!program.has_point()) continue;
    std::vector<Combination> combinations = program.tableau(std::array<Index, 3>{0, 1, 2});
    combinations.push_back({{0, inputs.number()}, {1, inputs.number()}, {3, inputs.number()}});
    for (const Inequality& cut : mir_and_gomory_cuts(random.rows, random.box, random.integer,
                                                     program.point(), combinations)) {
      ++cuts;
      ASSERT_GT(cut.violation(program.point()), 0);
      for (const Point& point : random.feasible) ASSERT_LE(cut.violation(point), 0) << trial;
    }
  }
  EXPECT_GT(cuts, 600);
}

}  // namespace
}  // namespace tourney::workers::minlp
