#include <fmt/format.h>

#include <algorithm>
#include <csignal>

#include "tests/support/sandbox.hpp"
#include "tests/support/shared_data.hpp"

namespace tourney::testing {
namespace {

using nlohmann::json;
using ::testing::Contains;
using ::testing::IsSupersetOf;

/// Opens a report, checks what must hold of every one, and returns the rest.
json browse(const Sandbox& box, const std::string& file) {
  // Chromium keeps a socket in TMPDIR, whose path must be short.
  json seen = json::parse(
      box.sh(fmt::format("env -u TMPDIR /usr/bin/python3 '{}' {}",
                         (source_folder() / "tests/end_to_end/browse_report.py").string(), file))
          .out);
  EXPECT_EQ(seen["console"], json::array());
  EXPECT_EQ(seen["requests"], json::array());
  EXPECT_EQ(seen["drawn"], seen["figures"]);
  EXPECT_EQ(seen["images"], 0);
  EXPECT_EQ(seen["overflow"], 0);
  EXPECT_TRUE(std::ranges::is_sorted(seen["ascending"].get<std::vector<double>>()));
  EXPECT_TRUE(
      std::ranges::is_sorted(seen["descending"].get<std::vector<double>>(), std::greater()));
  EXPECT_EQ(seen["saved"], "{http://www.w3.org/2000/svg}svg");
  return seen;
}

TEST(Report, OfACampaignDrawsEveryFigureAndKeepsNamesAsText) {
  const Sandbox box;
  const std::string name = "</script><img src=x onerror=alert(1)><!-- {data} \"'";
  box.sh(
      "tourney generate uniform clustered grid ring roads --count 4 --size 20-60 -o in;"
      "mv in/uniform20-1-1.tsp 'in/<img src=x onerror=alert(1)>.tsp'");
  box.write("c.yaml",
            json{{"name", name},
                 {"instances", "in"},
                 {"limits", {{"time", 10}}},
                 {"solvers",
                  {{{"name", name}, {"use", "greedy"}},
                   {{"name", "constructor"}, {"use", "greedy"}, {"options", {{"start", 9}}}}}},
                 {"learn", {{"learners", "forest"}}}}
                .dump());
  box.sh("tourney run c.yaml");
  const json seen = browse(box, "c.html");
  EXPECT_EQ(seen["drawn"].get<Words>(),
            (Words{"Scores", "Ranks", "Wins and picks", "Two solvers", "Performance profiles",
                   "Runs on target over time", "Feature importance", "Rank utilisation"}));
  EXPECT_THAT(seen["answer"][0].get<std::string>(), HasSubstr(name));
  EXPECT_THAT(seen["answer"][1].get<std::string>(), HasSubstr("on new ones"));
  EXPECT_THAT(seen["labels"].get<Words>(),
              IsSupersetOf({std::string("selector"), std::string("constructor")}));
  EXPECT_THAT(seen["labels"].get<Words>(), Contains(::testing::StartsWith("</script><img")));
  EXPECT_EQ(seen["count"], "1–25 of 40");
  ASSERT_EQ(seen["filtered"].size(), 1);
  EXPECT_EQ(seen["filtered"][0][1], name);
  EXPECT_EQ(seen["dialog"]["drawn"].get<Words>(), (Words{"Bound history", "Solution"}));
  EXPECT_THAT(seen["dialog"]["log"].get<std::string>(), HasSubstr("incumbent"));
}

TEST(Report, OfAHalfFinishedCampaignOfOneSolverSaysSo) {
  const Sandbox box;
  box.sh("tourney generate boxqp --count 8 --size 70");
  box.write("c.yaml", "{instances: '*.mod', solvers: spatial, limits: {time: 1}}");
  Sandbox::Job job(box, {"tourney", "run", "c.yaml", "-j", "1"});
  EXPECT_TRUE(eventually([&] {
    return box.run({"sh", "-c", "tourney show c.h5 runs | grep timeout"}).status == 0;
  }));
  box.sh("tourney report c.h5 -o now.html");
  job.signal(SIGTERM);
  job.wait();
  const json seen = browse(box, "now.html");
  EXPECT_THAT(seen["answer"][0].get<std::string>(), HasSubstr("spatial is the only solver"));
  EXPECT_THAT(seen["answer"].back().get<std::string>(), HasSubstr(" of 8 runs"));
  EXPECT_EQ(seen["dialog"]["drawn"].get<Words>(), Words{"Bound history"});
}

TEST(Report, OfAnImportIsWrittenByLearn) {
  NEEDS_SHARED_DATA();
  const Sandbox box;
  box.run({"tourney", "import", "aslib", shared_data("selection/aslib/SAT11-HAND"), "-o", "s.h5"});
  box.sh("tourney learn s.h5 --learner linear");
  const json seen = browse(box, "s.html");
  EXPECT_EQ(seen["drawn"].size(), 7);
  EXPECT_EQ(seen["count"], "1–25 of 4440");
  EXPECT_EQ(seen["descending"][0], 5000);
}

TEST(Report, NeverReplacesAnotherFile) {
  const Sandbox box;
  box.write("a.tsp", rectangle);
  box.write("c.yaml", "{instances: a.tsp, solvers: greedy, limits: {time: 10}}");
  box.write("c.html", "<p>my own page");
  EXPECT_THAT(box.sh("tourney run c.yaml").err, HasSubstr("is not a report of tourney"));
  EXPECT_EQ(box.read("c.html"), "<p>my own page");
  EXPECT_EQ(box.run({"tourney", "report", "c.h5", "-o", "c.h5"}).status, 2);
  box.sh("rm a.tsp; tourney report c.h5 -o r.html && tourney report c.h5 -o r.html");
  EXPECT_THAT(box.read("r.html"), HasSubstr("greedy is the only solver"));
}

TEST(Report, HasProfilesThatLevelOffAtTheShareThatSucceeded) {
  const Sandbox box;
  box.write("a.tsp", rectangle);
  box.write("b.tsp", replaced(std::string(rectangle), "3 3 4\n4 0 4", "3 0 4\n4 3 4"));
  // The cities in their given order are the best tour of a, and miss the target on b.
  box.write(
      "c.yaml",
      R"({instances: '*.tsp', limits: {time: 10}, solvers: [dp, {name: in-order, command: [sh, -c, 'seq 4 > "$0"', "{solution}"]}]})");
  box.sh("tourney run c.yaml");
  const std::string page = box.read("c.html");
  const std::size_t start = page.find('{', page.find(R"(<script id="data")"));
  const json data = json::parse(page.substr(start, page.find("</script>", start) - start));
  for (const json& curve : data["figures"]["profiles"]) {
    EXPECT_EQ(curve["steps"].back()[1], curve["solver"] == 0 ? 1 : 0.5);
  }
  EXPECT_EQ(data["figures"]["profiles"].size(), 2);
  EXPECT_THAT(browse(box, "c.html")["labels"].get<Words>(), Contains("dp: time to target (s)"));
}

}  // namespace
}  // namespace tourney::testing
