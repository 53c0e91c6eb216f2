#include <fmt/format.h>

#include <map>

#include "tests/support/sandbox.hpp"
#include "tests/support/shared_data.hpp"

namespace tourney::testing {
namespace {

using nlohmann::json;

/// Scripts as solvers, on instances whose optimum is 14.
class Budgeted : public ::testing::Test {
 protected:
  Budgeted() {
    box.write("a.tsp", rectangle);
    // Takes its solution's file, the seconds to work, its tour and its bound. It works without end
    // while there is a file "hold-SECONDS".
    box.write("solver", R"(#!/bin/bash
trap 'kill $!; exit' INT
tr , '\n' <<< "$3" > "$1"
echo lower 1
if [ -e "$SANDBOX/hold-$2" ]; then sleep 1000; else sleep "$2"; fi & wait
echo lower "$4"
)");
  }

  static std::string solver(const std::string& name, double seconds,
                            const std::string& tour = "1,2,3,4", int bound = 14) {
    return fmt::format(
        R"(  - {{name: {}, command: [./solver, "{{solution}}", "{}", "{}", "{}"], parse: {{lb: 'lower (\S+)'}}}})"
        "\n",
        name, seconds, tour, bound);
  }

  void write_campaign(const std::string& solvers, const std::string& budget) const {
    box.write("c.yaml",
              "instances: ['*.tsp']\nlimits: {time: 60}\n" + budget + "\nsolvers:\n" + solvers);
  }

  Sandbox box;
};

TEST_F(Budgeted, ARunningRivalIsCappedAndTheTableIsCompletedLater) {
  const std::string solvers = solver("slow", 1) + solver("quick", 0.3);
  box.write("hold-1", "");
  write_campaign(solvers, "budget: {factor: 1}");
  const Ended frugal = box.sh("mpirun -n 2 tourney run c.yaml");
  const json slow = box.show("c.h5", "runs").at(0);
  EXPECT_EQ(slow["status"], "capped");
  EXPECT_GE(slow["time"], 1.3);
  EXPECT_EQ(slow["ub"], 14);
  EXPECT_EQ(slow["lb"], 1);
  EXPECT_EQ(slow["verified"], 1);
  EXPECT_THAT(frugal.out, HasSubstr("600*"));
  EXPECT_THAT(frugal.out, HasSubstr("* Rests on capped runs"));
  EXPECT_EQ(box.show("c.h5", "summary").at(0)["par10_min"], slow["time"]);
  EXPECT_THAT(box.sh("tourney run c.yaml").err, HasSubstr("0 runs to do"));
  for (const char* refused : {"tourney replay c.h5", "tourney export aslib c.h5 -o out"}) {
    EXPECT_THAT(box.run({"sh", "-c", refused}).err, HasSubstr("without `budget` first"));
  }

  write_campaign(solvers, "");
  box.sh("rm hold-1");
  const Ended full = box.sh("tourney run c.yaml");
  EXPECT_THAT(full.err, HasSubstr("1 capped run to complete"));
  EXPECT_THAT(full.out, Not(HasSubstr("*")));
  EXPECT_THAT(box.outcomes("c.h5"), ElementsAre("a slow 1 optimal 14", "a quick 1 optimal 14"));
}

TEST_F(Budgeted, RunsCappedByAResultThatIsRefutedLaterAreRedone) {
  // The second one's own point refutes the first, but is only seen once it has been capped.
  write_campaign(solver("bold", 0, "1,3,2,4", 18) + solver("honest", 2), "budget: {factor: 1}");
  EXPECT_THAT(box.sh("tourney run c.yaml -j 1").err, HasSubstr("1 run to do again"));
  const json runs = box.show("c.h5", "runs");
  EXPECT_EQ(runs.at(0)["status"], "wrong");
  EXPECT_EQ(runs.at(1)["status"], "optimal");
}

TEST_F(Budgeted, AFixedBudgetIsKeptAcrossStartsAndCanBeRaised) {
  for (const char* name : {"b.tsp", "c.tsp", "d.tsp"}) box.write(name, rectangle);
  const std::string solvers = solver("slow", 50) + solver("slower", 55);
  write_campaign(solvers, "budget: {cpu_hours: 0.001}");
  EXPECT_THAT(box.sh("tourney run c.yaml --dry-run").out,
              HasSubstr("8 runs to do, 0 of 8 stored, at most 0.001 CPU hours"));
  const auto total_time = [&] {
    double total = 0;
    for (const json& run : box.show("c.h5", "runs")) {
      EXPECT_EQ(run["status"], "capped");
      total += run["time"].get<double>();
    }
    return total;
  };
  box.run({"tourney", "run", "c.yaml", "--stop-after", "0.6"});
  box.sh("tourney run c.yaml");
  // A slow machine can only stop runs later. FixedBudget's tests have the exact upper bound.
  const double spent = total_time();
  EXPECT_GT(spent, 2.5);
  EXPECT_THAT(box.sh("tourney run c.yaml").err, HasSubstr("0 runs to do"));
  write_campaign(solvers, "budget: {cpu_hours: 0.0005}");
  EXPECT_THAT(box.run({"tourney", "run", "c.yaml", "--retry", "capped"}).err,
              HasSubstr(fmt::format("the stored runs have used {:.4g},", spent / 3600)));
  write_campaign(solvers, "budget: {cpu_hours: 0.0025}");
  box.sh("tourney run c.yaml --retry capped");
  EXPECT_GT(total_time(), 4);
}

TEST_F(Budgeted, ABadBudgetIsRefused) {
  for (const auto& [budget, cause] :
       std::map<std::string, std::string>{{"500", "write {cpu_hours: 500}"},
                                          {"frugl", "frugal"},
                                          {"{factor: 0.5}", "factor"},
                                          {"{factor: 5, cpu_hours: 9}", "either"},
                                          {"{cpu_hours: 1e-6}", "raise it"}}) {
    write_campaign(solver("quick", 0), "budget: " + budget);
    const Ended refused = box.run({"tourney", "run", "c.yaml"});
    EXPECT_EQ(refused.status, 2) << budget;
    EXPECT_THAT(refused.err, HasSubstr(cause));
  }
}

TEST(Replay, ForecastsAnImportedScenarioWithTheMarginThatLearningGives) {
  NEEDS_SHARED_DATA();
  const Sandbox box;
  box.run(
      {"tourney", "import", "aslib", shared_data("selection/aslib/MAXSAT12-PMS"), "-o", "s.h5"});
  box.sh("tourney learn s.h5 --learner forest");
  const auto replayed = [&](const std::string& budget) {
    return json::parse(box.sh("tourney replay s.h5 --learner forest --format json " + budget).out)
        .at(0);
  };
  const json frugal = replayed("");
  EXPECT_EQ(frugal["margin_closed_full"], box.show("s.h5", "selection").at(0)["margin_closed"]);
  EXPECT_NEAR(frugal["margin_closed_frugal"], frugal["margin_closed_full"], 0.05);
  EXPECT_LT(frugal["cpu_share"], 0.55);
  EXPECT_EQ(frugal["winners_changed"], 0);
  const json fixed = replayed("--budget 300 --ranks 10 --no-learning");
  EXPECT_THAT(fixed["cpu_hours"].get<double>(),
              ::testing::AllOf(::testing::Gt(270), ::testing::Le(300)));
  EXPECT_NEAR(fixed["makespan"], 30 * 3600, 3 * 3600);
}

}  // namespace
}  // namespace tourney::testing
