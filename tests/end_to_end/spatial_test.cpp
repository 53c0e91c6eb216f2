#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <csignal>

#include "tests/support/hard_model.hpp"
#include "tests/support/sandbox.hpp"
#include "tests/support/shared_data.hpp"

namespace tourney::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;

TEST(Spatial, ExplainsAModelInAFormThatItCanSolveAgain) {
  const Sandbox box;
  box.write(
      "a.mod",
      "var x >= -1, <= 2; var n integer >= 0, <= 3; maximize z: x^3*n - n^2/(x + 3) - exp(x);");
  const Ended explained = box.sh("tourney solve a.mod --solver spatial --explain --json");
  EXPECT_THAT(explained.err, HasSubstr("# The envelopes at the root"));
  box.write("b.mod", explained.err);
  const double optimum = 8 * 3 - 9 / 5.0 - std::exp(2);
  for (const json& run : {json::parse(explained.out),
                          json::parse(box.sh("tourney solve b.mod --solver spatial --json").out)}) {
    EXPECT_EQ(run["status"], "optimal");
    EXPECT_NEAR(run["objective"], optimum, 1e-4 * optimum);
    EXPECT_GE(run["ub"], optimum - 1e-9);
  }
  box.sh("tourney generate uniform --size 9");
  const Ended refused = box.run({"sh", "-c", "tourney solve *.tsp --solver greedy --explain"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("greedy has nothing to explain"));
}

TEST(Spatial, GivesEachKindOfStatusInACampaign) {
  const Sandbox box;
  box.write("a-solved.mod", "var x >= -2, <= 3; minimize z: x^4 - 8*x^2 - 3*x;");
  box.write("b-none.mod",
            "var x >= 0, <= 1; var y >= 0, <= 1; s.t. c: x*y >= 0.3; s.t. d: x + y <= 1;");
  box.write("c-endless.mod", "var x; var y; minimize z: x^2 - y; s.t. c: x^2 <= y;");
  box.write("d-declined.mod", "var x >= 0, <= 9; minimize z: floor(x);");
  box.write("c.yaml", "{instances: [{files: '*.mod'}], solvers: [spatial], limits: {time: 30}}");
  box.sh("tourney run c.yaml");
  Words statuses;
  for (const json& run : box.show("c.h5", "runs")) statuses.push_back(run["status"]);
  EXPECT_EQ(statuses, (Words{"optimal", "infeasible", "unbounded", "unsupported"}));
}

TEST(Spatial, SaysWhyItDeclinesAnOptimumThatCountsAsInfinite) {
  const Sandbox box;
  for (const char* objective : {"minimize z: 1e21*x;", "maximize z: 1e21*(x - 1);"}) {
    box.write("a.mod", std::string("var x >= 1, <= 2;") + objective);
    const json run =
        json::parse(box.run({"tourney", "solve", "a.mod", "--solver", "spatial", "--json"}).out);
    EXPECT_EQ(run["status"], "unsupported") << objective;
    EXPECT_THAT(run["note"].get<std::string>(), HasSubstr("1e20"));
  }
}

TEST(Spatial, StopsAtItsLimitsWithBothBounds) {
  const Sandbox box;
  box.write("hard.mod", hard_model(17));
  const json late =
      json::parse(box.sh("tourney solve hard.mod --solver spatial --time 2 --json").out);
  EXPECT_EQ(late["status"], "timeout");
  EXPECT_EQ(late["verified"], 1);
  EXPECT_LT(late["lb"], late["ub"]);
  box.sh("tourney generate boxqp --size 70");
  const json loose =
      json::parse(box.sh("tourney solve boxqp*.mod --solver spatial --gap 0.9 --json").out);
  EXPECT_EQ(loose["status"], "optimal");
  EXPECT_GT(loose["gap"], 0.01);
}

TEST(Spatial, StreamsItsBoundsAndLeavesItsSolutionOnInterrupt) {
  const Sandbox box;
  box.write("hard.mod", hard_model(17));
  Sandbox::Job job(box,
                   {"sh", "-c",
                    "exec tourney-coin solve spatial *.mod x.sol time=600 gap=0 absolute_gap=0 "
                    "memory=1000000000 threads=1 seed=1 branching=reliability point=lp "
                    "nodes=hybrid tightening=optimise rounds=3 >log"});
  EXPECT_TRUE(eventually([&] {
    return box.run({"sh", "-c", "grep ^incumbent log && grep ^bound log"}).status == 0;
  }));
  job.signal(SIGINT);
  EXPECT_EQ(job.wait().status, 0);
  EXPECT_EQ(box.sh("wc -l <x.sol").out, "35\n");
}

TEST(Spatial, FindsTheSameOptimumInEveryFormat) {
  NEEDS_SHARED_DATA();
  for (const char* name : {"batchdes", "ex1222", "ex14_1_4", "ex3pb", "synthes3"}) {
    std::vector<double> optima;
    for (const char* format : {"nl", "osil", "mod"}) {
      const auto file = shared_data(fmt::format("minlplib/{1}/{0}.{1}", name, format));
      const json run = json::parse(
          Sandbox().run({"tourney", "solve", file, "--solver", "spatial", "--json"}).out);
      EXPECT_EQ(run["status"], "optimal") << file;
      optima.push_back(run["objective"]);
    }
    EXPECT_THAT(optima, ::testing::Each(
                            ::testing::DoubleNear(optima[0], 1e-4 * std::abs(optima[0]) + 1e-5)))
        << name;
  }
}

}  // namespace
}  // namespace tourney::testing
