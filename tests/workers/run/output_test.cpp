#include <cmath>

#include "tests/support/folder.hpp"
#include "workers/run/invocation.hpp"
#include "workers/run/output_log.hpp"
#include "workers/run/output_parser.hpp"

namespace tourney::testing {
namespace {

SolverDefinition printing_bounds() {
  SolverDefinition solver;
  solver.proves = true;
  solver.output.patterns = {{"ub", {R"(upper (\S+))"}},
                            {"lb", {R"(^lower (\S+)$)"}},
                            {"error", {"bad option"}},
                            {"infeasible", {"^none"}}};
  return solver;
}

TEST(OutputParser, TakesTheLastMatchHoweverTheOutputIsCut) {
  const SolverDefinition solver = printing_bounds();
  const std::string output =
      "upper 9\r\nlower 1\r\nupper 8, upper 7,\rupper --\nnot lower 6\nlower 2";
  for (std::size_t size = 1; size <= output.size(); ++size) {
    OutputParser parser(solver, Sense::minimise, Seconds(10));
    for (std::size_t at = 0; at < output.size(); at += size) {
      parser.feed(std::string_view(output).substr(at, size), Seconds(at));
    }
    parser.finish(Seconds(99));
    EXPECT_EQ(parser.history().back().bounds, (Bounds{2, 7})) << size;
  }
}

TEST(OutputParser, ReadsBoundsInTheInstancesSense) {
  SolverDefinition solver = printing_bounds();
  OutputParser true_signs(solver, Sense::maximise, Seconds(10));
  true_signs.feed("upper 9\nlower 1\n", Seconds(1));
  EXPECT_EQ(true_signs.claims().objective, 1);
  solver.output.minimises = true;
  OutputParser negated(solver, Sense::maximise, Seconds(10));
  negated.feed("upper 436\nlower -935.5\n", Seconds(1));
  EXPECT_EQ(negated.history().back().bounds, (Bounds{-436, 935.5}));
}

TEST(OutputParser, FindsTableColumnsByTheirHeadings) {
  SolverDefinition solver = printing_bounds();
  solver.output.table = {{"separator", "|"}, {"objective", "primal"}, {"bound", "dual"}};
  OutputParser parser(solver, Sense::minimise, Seconds(10));
  parser.feed(" time | dual | primal\n 0.1s|-5.4e+04 | --\n", Seconds(1));
  parser.feed("L 0.2s| cutoff | 3\n a|b\nupper 1e+20\n", Seconds(2));
  EXPECT_EQ(bounds_at(parser.history(), Seconds(1)), (Bounds{-54000, infinity}));
  EXPECT_EQ(parser.history().at(1).bounds, (Bounds{-54000, 3}));
  EXPECT_TRUE(std::isnan(parser.claims().objective));
}

TEST(OutputParser, LetsNothingOverruleAnError) {
  const SolverDefinition solver = printing_bounds();
  OutputParser parser(solver, Sense::minimise, Seconds(10));
  parser.feed("bad option x\nnone\n", Seconds(1));
  EXPECT_EQ(parser.claims().status, ClaimedStatus::error);
  EXPECT_EQ(parser.claims().status_line, "bad option x");
}

TEST(OutputLog, KeepsTheHeadAndTheTail) {
  OutputLog log;
  log.append("first");
  EXPECT_EQ(log.text(), "first");
  for (int piece = 0; piece < 1000; ++piece) log.append(std::string(10'000, 'x'));
  log.append("last");
  EXPECT_THAT(log.text(), AllOf(::testing::StartsWith("firstx"),
                                HasSubstr("9934473 bytes left out"), ::testing::EndsWith("xlast")));
  EXPECT_LT(log.text().size(), 66'000);
}

TEST(Invocation, FillsPlaceholdersOnceAndPassesEachOptionOnce) {
  SolverDefinition solver;
  solver.command = {"p", "{instance}", "-t{time}", "{depth}", "{print $1} ${time}"};
  solver.options = {{"depth", "3"}, {"limit", "{memory_mb} MB"}};
  solver.option_format = "--{name} {value}";
  Limits limits;
  limits.memory = Bytes{1 << 30};
  const Placeholders values = run_placeholders("/r/a {seed}.nl", "/r/a.sol", limits, 7);
  EXPECT_THAT(invoke(solver, values).command,
              ElementsAre("p", "/r/a {seed}.nl", "-t3600", "3", "{print $1} ${time}", "--limit",
                          "1024 MB"));
  solver.option_file = "p.opt";
  EXPECT_EQ(invoke(solver, values).options, "--limit 1024 MB\n");
  EXPECT_EQ(quote_for_shell({"a", "it's $(x)", ""}), R"(a 'it'\''s $(x)' '')");
}

}  // namespace
}  // namespace tourney::testing
