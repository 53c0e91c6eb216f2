#include <map>

#include "tests/support/sandbox.hpp"

namespace tourney::testing {
namespace {

using nlohmann::json;

TEST(Solve, PrintsOneVerifiedRunAsJson) {
  const Sandbox box;
  box.write("é x.tsp", rectangle);
  box.sh("gzip *.tsp");
  const json run = json::parse(box.sh("tourney solve *.gz --solver rollout --set lookahead=1 --set "
                                      "start=2 --threads 2 --json")
                                   .out);
  EXPECT_EQ(run["instance"], "é x");
  EXPECT_EQ(run["status"], "feasible");
  EXPECT_EQ(run["objective"], 14);
  EXPECT_EQ(run["verified"], 1);
  EXPECT_EQ(run["lb"], nullptr);
  EXPECT_EQ(run["tour"], json({2, 1, 4, 3}));
}

TEST(Solve, ReturnsATourAtTheTimeLimit) {
  const Sandbox box;
  box.sh("tourney generate uniform --size 2000");
  const json run =
      json::parse(box.sh("tourney solve *.tsp --solver rollout --time 0.5 --json").out);
  EXPECT_EQ(run["status"], "timeout");
  EXPECT_EQ(run["verified"], 1);
  EXPECT_EQ(run["tour"].size(), 2000);
}

TEST(Solve, NeverIgnoresFixedEdges) {
  const Sandbox box;
  box.write("a.tsp", replaced(std::string(rectangle), "EOF", "FIXED_EDGES_SECTION\n1 3\n-1\nEOF"));
  EXPECT_EQ(json::parse(box.sh("tourney solve a.tsp --solver greedy --json").out)["status"],
            "unsupported");
}

TEST(Commands, EndWithStatus2AndACauseOnBadInput) {
  const Sandbox box;
  box.write("a.tsp", rectangle);
  box.write("a.nl", small_nl);
  box.write("cut.nl", small_nl.substr(0, small_nl.find("G0")));
  for (const auto& [line, cause] : std::map<std::string, std::string>{
           {"solv a.tsp", "did you mean 'solve'"},
           {"solve a.tsp", "--solver"},
           {"solve none.tsp --solver greedy", "none.tsp: cannot open"},
           {"solve a.nl --solver greedy", "greedy solves tsp"},
           {"solve a.tsp --solver rollout --set lookahed=1", "did you mean 'lookahead'"},
           {"solve a.tsp --solver greedy --time 0", "--time must be"},
           {"features cut.nl", "cut.nl:34: the header declares"},
           {"features a.txt", "the formats are"},
           {"show a.tsp", "not a results file"},
           {"show x.h5 run", "did you mean 'runs'"},
           {"generate unifrom", "did you mean 'uniform'"},
           {"run none.yaml", "none.yaml: cannot open"}}) {
    const Ended ended = box.run({"sh", "-c", "tourney " + line});
    EXPECT_EQ(ended.status, 2) << line;
    EXPECT_THAT(ended.err, HasSubstr(cause)) << line;
    EXPECT_EQ(ended.out, "") << line;
  }
}

TEST(Commands, SayHowToGetAMissingProgram) {
  const Sandbox box;
  box.write("a.nl", small_nl);
  const Ended ended = box.run(
      {"sh", "-c",
       R"(t=$(command -v tourney); PATH=/none TOURNEY_SOLVERS=/none "$t" solve a.nl --solver scip)"});
  EXPECT_EQ(ended.status, 2);
  EXPECT_THAT(ended.err, HasSubstr("./bootstrap solvers"));
}

TEST(Generate, IsRepeatableAndFeaturesReadIt) {
  const Sandbox box;
  box.sh(
      "tourney generate uniform clustered --count 3 --size 10-1000 -o a; tourney generate uniform "
      "clustered --count 3 --size 10-1000 -o b; diff -r a b");
  std::multiset<int> sizes;
  for (const json& row : json::parse(box.sh("tourney features a/* --format json").out)) {
    sizes.insert(row["cities"].get<int>());
  }
  EXPECT_THAT(sizes, ElementsAre(10, 10, 100, 100, 1000, 1000));
}

}  // namespace
}  // namespace tourney::testing
