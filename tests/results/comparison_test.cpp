#include "results/analysis/comparison.hpp"

#include <gtest/gtest.h>

#include "tests/results/made_results.hpp"
#include "tests/support/namespace.hpp"

namespace tourney::testing {
namespace {

TEST(Comparison, CountsAQuickClaimThatTheOtherFileRefutesAsARegression) {
  const Results before = made_results({made_run("mine", Status::optimal, 5, 5, true)});
  for (auto hasty : {made_run("mine", Status::optimal, 7, 7, true),
                     made_run("mine", Status::infeasible, missing, missing)}) {
    hasty.time = Seconds(0.01);
    const Comparison comparison = compare(before, made_results({hasty}));
    EXPECT_EQ(comparison.solvers.at(0).successes_after, 0);
    EXPECT_EQ(comparison.regressions.at(0).after.status, Status::wrong);
  }
}

TEST(Comparison, TakesKpisOfZeroAndInfinity) {
  std::vector runs(2, made_run("mine", Status::feasible, missing, missing));
  runs[0].given_kpi = 0;
  runs[1].given_kpi = infinity;
  runs[1].seed = 2;
  Results results = made_results(runs);
  results.settings.kpi = "given";
  EXPECT_EQ(compare(results, results).solvers.at(0).verdict, "no clear change");
}

TEST(Comparison, AveragesSeedsAsTheSummaryDoes) {
  std::vector<results::Run> steady(3, made_run("steady", Status::optimal, 5, 5, true));
  std::vector<results::Run> fickle(3, made_run("fickle", Status::optimal, 5, 5, true));
  for (int seed = 1; seed <= 3; ++seed) {
    steady[seed - 1].seed = fickle[seed - 1].seed = seed;
    steady[seed - 1].time = Seconds(7);
  }
  fickle[2].status = Status::failed;
  const Comparison comparison = compare(made_results(steady), made_results(fickle));
  EXPECT_DOUBLE_EQ(comparison.solvers.at(0).kpi_ratio, (0.25 + 0.25 + 1) / (1 + 1 + 0));
  EXPECT_EQ(comparison.solvers.at(0).better, 1);
}

TEST(Comparison, LetsNoPointRefuteTheOtherFileBeforeItsRepair) {
  const Results exact = made_results({made_run("mine", Status::optimal, 5, 5, true)});
  Results loose = made_results({made_run("mine", Status::optimal, 4, 4, true)});
  loose.runs[0].violation = 1e-8;
  EXPECT_EQ(awaiting_repair(exact, loose).at(0).run, loose.runs.data());
  EXPECT_EQ(compare(exact, loose).solvers.at(0).successes_before, 1);
}

}  // namespace
}  // namespace tourney::testing
