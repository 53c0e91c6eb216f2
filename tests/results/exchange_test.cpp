#include <fmt/format.h>

#include <functional>
#include <sstream>

#include "base/tables/print.hpp"
#include "base/text/words.hpp"
#include "results/analysis/standings.hpp"
#include "results/exchange/arff.hpp"
#include "results/exchange/aslib_export.hpp"
#include "results/exchange/aslib_import.hpp"
#include "results/exchange/wide_tables.hpp"
#include "results/summary/record_tables.hpp"
#include "results/summary/standings_table.hpp"
#include "tests/support/folder.hpp"

namespace tourney::testing {
namespace {

/// The standings and the features, in lower case.
std::string gist(const Results& results) {
  std::ostringstream out;
  const Audit audited = audit(results);
  print_table(out,
              standings_table(standings(results, audited, score(results, audited)))
                  .select({"solver", "instances", "mean_score", "par10"}),
              TableFormat::csv);
  print_table(out, feature_table(results.instances, results.feature_names), TableFormat::csv);
  return lower_case(out.str());
}

class WideCsv : public ::testing::Test {
 protected:
  [[nodiscard]] Results read(const std::string& features, const std::string& performance,
                             const std::string& splits = "") const {
    return import_wide_tables({folder.write("f.csv", features), folder.write("p.csv", performance),
                               splits.empty() ? "" : folder.write("s.csv", splits)},
                              {})
        .results;
  }
  [[nodiscard]] std::string fault(const std::string& performance,
                                  const std::string& splits = "") const {
    return refusal([&] { std::ignore = read(clean_features, performance, splits); });
  }

  const std::string clean_features = "instance,size,density\na,10,0.25\nb,2000,\n";
  const std::string clean_kpis = "instance,s,t\na,1.5,3\nb,8,2\n";
  Folder folder;
};

TEST_F(WideCsv, GivesTheCleanResultHoweverItWasSaved) {
  const std::string clean = gist(read(clean_features, clean_kpis));
  EXPECT_EQ(clean,
            "solver,instances,mean_score,par10\ns,2,0.625,\nt,2,0.75,\ninstance,size,density\na,10,"
            "0.25\nb,2000,\n");
  const std::vector<std::function<std::string(std::string)>> ways{
      [](auto text) { return replaced(replaced(text, ",", ";"), ".", ","); },
      [](auto text) { return "sep=;\r\n" + replaced(replaced(text, ",", ";"), "\n", "\r\n"); },
      [](auto text) { return replaced(text, ",", "\t"); },
      [](auto text) { return replaced(text, ",", " , "); },
      [](auto text) { return '"' + replaced(replaced(text, ",", "\",\""), "\n", "\"\n\"") + '"'; },
      [](auto text) { return "\xEF\xBB\xBF" + upper_case(text); },
      [](auto text) { return replaced(text, "\n", "\n\n,,\n"); },
      [](auto text) { return "Results of 3 May, second try\n\n" + text; },
      [](auto text) { return "Results,,\n,,\n" + text; },
      [](auto text) { return "# made by a script, with, commas\n" + text; },
      [](auto text) { return replaced(text, "\n", ",,\n"); },
      [](auto text) { return replaced(text, "instance", ""); },
      [](auto text) { return text + "Total,9,5\n"; },
      [](auto text) { return replaced(text, "\n", ",remark\n"); },
      [](auto text) { return replaced(text, ",\n", ",NA\n"); },
      [](auto text) { return replaced(text, ",\n", ",?\n"); },
      [](auto text) { return text + text.substr(text.find("\na,") + 1); },
      [](auto text) {
        return text.substr(0, text.find("\na,")) + text.substr(text.find("\nb,")) +
               text.substr(text.find("\na,") + 1, text.find("\nb,") - text.find("\na,"));
      }};
  for (const auto& way : ways) {
    EXPECT_EQ(gist(read(way(clean_features), way(clean_kpis))), clean) << way(clean_kpis);
  }
}

TEST_F(WideCsv, TreatsAnEmptyCellAsAMissingRunAndInfinityAsAFailure) {
  const Results results = read(clean_features, "instance,s,t\na,,3\nb,inf,2\nc,1,1\n");
  const Scores scores = score(results, audit(results));
  EXPECT_THAT(scores.incomplete, ElementsAre("a"));
  EXPECT_EQ(scores.compared.at(0).cells[0].score, 0);
  EXPECT_THAT(results.instances.at(2).inspection.features, IsEmpty());
}

TEST_F(WideCsv, ReadsSplitsAsPartsOrFolds) {
  EXPECT_EQ(
      read(clean_features, clean_kpis, "instance,x,y\nb,Test,\na,train,test\n").instances[1].splits,
      "1-");
  EXPECT_EQ(read(clean_features, clean_kpis, "instance,fold\nb,7\na,2\n").instances[1].splits,
            "01");
  EXPECT_THAT(fault(clean_kpis, "instance,x\na,0\nb,1\n"),
              HasSubstr("s.csv:1: column 'x' has numbers"));
}

TEST_F(WideCsv, NamesTheCauseWhereItIsAmbiguousOrBad) {
  EXPECT_THAT(fault("instance;s;t\na;1,234;3\nb;8;2\n"),
              HasSubstr("p.csv:2: the comma in '1,234' could be a decimal or a thousands mark"));
  EXPECT_THAT(fault("instance;s;t\na;1,5;3\nb;1.234;2\n"), HasSubstr("use one decimal mark"));
  EXPECT_THAT(fault("instance,s,t\na,1,5,3\nb,8,2\n"),
              HasSubstr("p.csv:2: 4 cells, but the header on line 1 has 3"));
  EXPECT_THAT(fault("instance,s,t\na,1,3\nb,8"), HasSubstr("p.csv:3: 2 cells"));
  EXPECT_THAT(fault("instance,s,t\na,1 s,3\n"),
              HasSubstr("p.csv:2: '1 s' in column 's' is not a number"));
  EXPECT_THAT(fault("instance,s,t\na,-1,3\n"), HasSubstr("negative"));
  EXPECT_THAT(fault("instance,s,s\na,1,3\n"), HasSubstr("two columns are named 's'"));
  EXPECT_THAT(fault("a,1,3\nb,8,2\n"), HasSubstr("add a header"));
  EXPECT_THAT(fault("instance,s,t\n\"a,1,3\nb,8,2\n"),
              HasSubstr("p.csv:2: a quotation mark is never closed"));
  EXPECT_THAT(fault("instance,s,t\nx.nl,1,3\n"),
              HasSubstr("none of its instances, such as 'a', has results"));
  EXPECT_THAT(fault(""), HasSubstr("no table"));
}

TEST_F(WideCsv, BlamesAHeaderOfSeveralRowsAndNotTheData) {
  const std::string sparkle =
      "Solver,,,alpha,alpha,beta,beta\nConfiguration,,,Default,Default,Default,Default\n"
      "Meta,,,Value,Seed,Value,Seed\nObjective,Instance,Run,,,,\nPAR10,a,1,2.5,11,9.0,12\n"
      "PAR10,b,1,7.0,13,1.5,14\n\n$Solver,configuration_id,Configuration\n$alpha,Default,{}\n";
  EXPECT_THAT(fault(sparkle), HasSubstr("p.csv:1: the header takes 4 rows, down to line 4"));
  EXPECT_THAT(
      fault("My results,,,,\nsolver,s,s,t,t\n,time,gap,time,gap\ninstance,,,,\na,1,2,3,4\n"),
      HasSubstr("p.csv:2: the header takes 3 rows"));
  EXPECT_THAT(fault(",,s,t\nset,a,1,2\nset,b,3,4\n"), HasSubstr("p.csv:1: this header has gaps"));
  EXPECT_THAT(fault("instance,solver,time\na,s,1\na,t,2\n"), HasSubstr("a column for each solver"));
  EXPECT_EQ(fault("Results,May,\ninstance,1,2\na,1,3\nb,8,2\n"), "accepted");
}

class Aslib : public ::testing::Test {
 protected:
  [[nodiscard]] Results read(const std::function<std::string(std::string)>& way) const {
    folder.write("in/description.txt",
                 "scenario_id: tiny\nperformance_measures: [runtime]\nmaximize: [false]\n"
                 "performance_type: [runtime]\nalgorithm_cutoff_time: 100\n");
    const std::string opening =
        "@relation r\n@attribute instance_id string\n@attribute repetition numeric\n";
    folder.write(
        "in/algorithm_runs.arff",
        way(opening + "@attribute algorithm string\n@attribute runtime numeric\n@attribute "
                      "runstatus {ok}\n@data\n"
                      "a,1,t,?,timeout\n'=b c',1,s,3,crash\na,1,s,1.5,ok\n'=b c',1,t,4,ok\n"));
    folder.write(
        "in/feature_values.arff",
        way(opening + "@attribute 'my size' numeric\n@data\na,1,0.5\na,2,1.5\n'=b c',1,?\n"));
    folder.write("in/cv.arff",
                 way(opening + "@attribute fold numeric\n@data\na,1,2\n'=b c',1,1\n"));
    return import_aslib(folder / "in").results;
  }

  const std::string clean =
      "solver,instances,mean_score,par10\ns,2,0.5,500.75\nt,2,0.5,502\ninstance,my size\n\"'=b "
      "c\",\na,1\n";
  Folder folder;
};

TEST_F(Aslib, GivesTheCleanResultHoweverItWasSaved) {
  const std::vector<std::function<std::string(std::string)>> ways{
      [](auto text) { return text; },
      [](auto text) {
        return "\xEF\xBB\xBFMy scenario\r\n% remark\r\n" +
               replaced(upper_case(text), "\n", "\r\n\r\n");
      },
      [](auto text) { return replaced(replaced(text, ",", ";"), ".", ","); },
      [](auto text) {
        return replaced(replaced(replaced(text, "'", "\""), ",", ", "), "?", "NA");
      }};
  for (const auto& way : ways) {
    EXPECT_EQ(gist(read(way)), clean) << folder.read("in/algorithm_runs.arff");
  }
}

TEST_F(Aslib, NamesTheLineOfAFault) {
  const auto fault = [&](const char* from, const char* to) {
    return refusal(
        [&] { std::ignore = read([&](auto text) { return replaced(text, from, to); }); });
  };
  EXPECT_THAT(fault("1.5,ok", "1,5,ok"),
              HasSubstr("algorithm_runs.arff:10: 6 values for 5 attributes"));
  EXPECT_THAT(fault("timeout", "timeuot"), HasSubstr("did you mean 'timeout'"));
  EXPECT_THAT(fault("a,1,t", "a,1,s"), HasSubstr("listed twice"));
  EXPECT_THAT(fault("@data", ""), HasSubstr("no @DATA"));
}

TEST_F(Aslib, SurvivesAnExportWithItsFoldsAndNoFormula) {
  const Results results = read([](auto text) { return text; });
  EXPECT_EQ(export_aslib(results, folder / "out"), 2);
  const Results again = import_aslib(folder / "out").results;
  EXPECT_EQ(gist(again), clean);
  EXPECT_EQ(again.instances[0].splits, "10");
  EXPECT_THAT(folder.read("out/cv.arff"), HasSubstr("\n'=b c',1,1"));
  EXPECT_THAT(refusal([&] { export_aslib(results, folder / "in"); }), HasSubstr("did not write"));
  for (const std::string name : {"it's", "a,=1+1", "back\\slash", "-x", "\"q\""}) {
    EXPECT_EQ(read_arff(folder.write("x.arff", fmt::format("@attribute {0} string\n@data\n{0}\n",
                                                           arff_text(name))))
                  .rows[0]
                  .cells[0],
              name);
  }
  EXPECT_THAT(arff_text("a,=1+1"), Not(HasSubstr(",=")));
}

}  // namespace
}  // namespace tourney::testing
