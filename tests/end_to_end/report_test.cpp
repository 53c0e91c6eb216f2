#include <fmt/format.h>

#include <algorithm>
#include <csignal>

#include "tests/support/hard_model.hpp"
#include "tests/support/sandbox.hpp"
#include "tests/support/shared_data.hpp"

namespace tourney::testing {
namespace {

using nlohmann::json;
using ::testing::Contains;
using ::testing::IsSupersetOf;

/// Runs one of the scripts in browser/, and returns what it printed.
std::string in_browser(const Sandbox& box, const std::string& script,
                       const std::string& arguments) {
  // Chromium keeps a socket in TMPDIR, whose path must be short.
  return box
      .sh(fmt::format("env -u TMPDIR python3 -B '{}' {}",
                      (source_folder() / "tests/end_to_end/browser" / script).string(), arguments))
      .out;
}

/// Opens a report, checks what must hold of every one, and returns the rest.
json browse(const Sandbox& box, const std::string& file) {
  json seen = json::parse(in_browser(box, "survey.py", file));
  EXPECT_EQ(seen["unexplained"], json::array());
  EXPECT_EQ(seen["scrolling"], 0);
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

/// Runs the campaign that browser/explore.py expects. Its names would break a careless page,
/// address or spreadsheet, and each run of the solver "liar" is wrong.
void run_awkward_campaign(const Sandbox& box) {
  box.sh(R"(tourney generate uniform --count 12 --size 15 -o in; cd in
            for i in $(seq 12); do mv uniform15-1-$i.tsp ring$i.tsp; done
            mv ring2.tsp =1+1.tsp; mv ring3.tsp @x.tsp; mv ring4.tsp "a#b&solver=c %20+\"q', größe.tsp")");
  box.write("c.yaml", R"({instances: in, limits: {time: 10}, learn: false, solvers: [dp,
      {name: "</script><b>&amp;\\ \"'#", use: greedy}, {name: =1+1, use: greedy, options: {start: 9}},
      {name: liar, command: [sh, -c, 'seq 3 > "$0"', "{solution}"]}]})");
  box.sh("tourney run c.yaml");
}

TEST(Report, IsExploredByLinksBackKeyboardAndExport) {
  const Sandbox box;
  SKIP_UNLESS(box.has("chromedriver"), "Chromium and its driver");
  run_awkward_campaign(box);
  box.sh("tourney show c.h5 runs --format csv > runs.csv");
  EXPECT_THAT(in_browser(box, "explore.py", "c.html runs.csv 2>&1"), ::testing::EndsWith("OK\n"));
}

TEST(Report, WorksInFirefox) {
  const Sandbox box;
  SKIP_UNLESS(box.has("firefox-esr"), "Firefox");
  run_awkward_campaign(box);
  const json seen = json::parse(in_browser(box, "firefox.py", "c.html"));
  for (const json& view : seen) EXPECT_EQ(view["failures"], json::array());
  EXPECT_THAT(
      seen["overview"]["drawn"].get<Words>(),
      IsSupersetOf({"Scores", "Mean excess over time", "Two solvers", "Results by family"}));
  EXPECT_EQ(seen["worst"]["count"], "1–12 of 12 runs with solver dp");
  EXPECT_THAT(seen["instance"]["drawn"].get<Words>(), Contains("Excess over time"));
  EXPECT_THAT(seen["run"]["drawn"].get<Words>(), Contains("Solution"));
  EXPECT_EQ(seen["reloaded"], seen["run"]);
  EXPECT_EQ(seen["back"], seen["instance"]);
}

TEST(Report, OfACampaignDrawsEveryFigureAndKeepsNamesAsText) {
  const Sandbox box;
  SKIP_UNLESS(box.has("chromedriver"), "Chromium and its driver");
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
  EXPECT_THAT(seen["drawn"].get<Words>(),
              IsSupersetOf({"Scores", "Ranks", "Performance profiles", "Runs on target over time",
                            "Mean excess over time", "Wins", "Two solvers", "Results by family",
                            "Results by size", "Scores, on test instances only",
                            "Ranks, on test instances only",
                            "Wins and picks, on test instances only", "Runs under way"}));
  EXPECT_THAT(seen["answer"][0].get<std::string>(), HasSubstr(name));
  EXPECT_THAT(seen["answer"][1].get<std::string>(), HasSubstr("on new ones"));
  EXPECT_THAT(seen["labels"].get<Words>(),
              IsSupersetOf({"selector", "constructor", "score (1 is best), test instances only"}));
  EXPECT_THAT(seen["labels"].get<Words>(), Contains(::testing::StartsWith("</script><img")));
  EXPECT_EQ(seen["count"], "1–25 of 40 runs");
  EXPECT_THAT(seen["instance"]["solvers"].get<Words>(),
              ::testing::UnorderedElementsAre(name, "constructor"));
  EXPECT_EQ(seen["run"]["drawn"].get<Words>(), (Words{"Bound history", "Solution"}));
  EXPECT_THAT(seen["run"]["log"].get<std::string>(), HasSubstr("incumbent"));
}

TEST(Report, OfAHalfFinishedCampaignOfOneSolverSaysSo) {
  const Sandbox box;
  SKIP_UNLESS(box.has("chromedriver"), "Chromium and its driver");
  for (int points = 17; points < 25; ++points)
    box.write(fmt::format("p{}.mod", points), hard_model(points));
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
  EXPECT_EQ(seen["run"]["drawn"].get<Words>(), Words{"Bound history"});
}

TEST(Report, OfAnImportIsWrittenByLearn) {
  NEEDS_SHARED_DATA();
  const Sandbox box;
  SKIP_UNLESS(box.has("chromedriver"), "Chromium and its driver");
  box.run({"tourney", "import", "aslib", shared_data("selection/aslib/SAT11-HAND"), "-o", "s.h5"});
  box.sh("tourney learn s.h5 --learner linear");
  const json seen = browse(box, "s.html");
  EXPECT_THAT(seen["drawn"].get<Words>(),
              IsSupersetOf({"Runs solved over time", "Two solvers", "Feature importance"}));
  EXPECT_EQ(seen["count"], "1–25 of 4440 runs");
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

TEST(Report, DrawsTheTablesThatShowPrints) {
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
  const json data = json::parse(page.substr(start, page.find("</script>", start) - start))["data"];
  for (const auto& [name, packed] : data.items()) {
    const json shown =
        json::parse(box.sh(fmt::format("tourney show c.h5 {} --format json", name)).out);
    EXPECT_EQ(shown.size(), packed["size"]) << name;
  }
  EXPECT_EQ(box.sh("tourney show c.h5 profiles --format csv | grep in-order | cut -d, -f3").out,
            "0.5\n");
  EXPECT_EQ(
      box.sh("tourney show c.h5 progress --solver in-order --instance a --format csv | tail -1")
          .out,
      "in-order,10,0,,1\n");
}

}  // namespace
}  // namespace tourney::testing
