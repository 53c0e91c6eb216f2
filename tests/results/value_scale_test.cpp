#include "results/exchange/value_scale.hpp"

#include <fmt/format.h>

#include <random>

#include "results/analysis/scores.hpp"
#include "results/exchange/aslib_export.hpp"
#include "results/exchange/aslib_import.hpp"
#include "results/exchange/wide_tables.hpp"
#include "tests/support/folder.hpp"

namespace tourney::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::Pointwise;

class Values : public ::testing::Test {
 protected:
  [[nodiscard]] Imported table(const std::string& text, Sense sense = Sense::minimise) const {
    return import_wide_tables({folder.write("f.csv", "instance,size,depth\na,1,5\nb,2,\nc,3,7\n"),
                               folder.write("p.csv", text), "", sense},
                              {});
  }

  [[nodiscard]] Imported scenario(const std::string& rows, bool maximise) const {
    folder.write("in/description.txt", fmt::format("performance_measures: [obj]\nmaximize: [{}]\n"
                                                   "performance_type: [solution_quality]\n",
                                                   maximise));
    folder.write("in/feature_values.arff",
                 "@attribute instance_id string\n@attribute size numeric\n@data\na,1\nb,2\nc,3\n");
    folder.write("in/algorithm_runs.arff",
                 "@attribute instance_id string\n@attribute algorithm string\n"
                 "@attribute obj numeric\n@attribute runstatus {ok}\n@data\n" +
                     rows);
    return import_aslib(folder / "in");
  }

  static std::vector<double> mean_scores(const Results& results) {
    const Scores scores = score(results, audit(results));
    std::vector<double> means(results.solvers.size());
    for (const ComparedInstance& compared : scores.compared) {
      for (std::size_t solver = 0; solver < means.size(); ++solver) {
        means[solver] += compared.cells[solver].score / static_cast<double>(scores.compared.size());
      }
    }
    return means;
  }
  static auto are_near(const std::vector<double>& values) {
    return Pointwise(DoubleNear(1e-12), values);
  }

  /// The rows of one of the export's files.
  [[nodiscard]] std::string exported(const std::string& name) const {
    const std::string text = folder.read("out/" + name);
    return text.substr(text.find("@DATA\n") + 6);
  }

  Folder folder;
};

TEST_F(Values, MaximisedOnesScoreTheirShareOfTheBest) {
  const Imported imported = table(",good,poor\na,0.8,0.4\nb,0.9,0\nc,0.5,-inf\n", Sense::maximise);
  EXPECT_THAT(mean_scores(imported.results), are_near({1, 0.5 / 3}));
  EXPECT_EQ(imported.results.runs.at(1).objective(), 0.4);
  EXPECT_THAT(imported.remarks, IsEmpty());
  EXPECT_THAT(mean_scores(scenario("a,good,8,ok\na,poor,2,ok\n", true).results),
              are_near({1, 0.25}));
}

TEST_F(Values, ACrashMarkedWithMinusOneLosesIfMaximisedAndIsQueriedIfNot) {
  const std::string text = ",good,poor\na,0.91,0.41\nb,0.92,0.42\nc,0.93,-1\n";
  const Imported imported = table(text, Sense::maximise);
  EXPECT_GT(mean_scores(imported.results)[0], mean_scores(imported.results)[1]);
  EXPECT_THAT(imported.remarks, ElementsAre(HasSubstr("good 0.92, poor -0.0566667")));
  EXPECT_THAT(refusal([&] { std::ignore = table(text); }),
              AllOf(HasSubstr("p.csv:4: -1 is the only negative value"), HasSubstr("--maximise")));
  EXPECT_THAT(refusal([&] { std::ignore = table(",s,t\na,1,inf\n", Sense::maximise); }),
              HasSubstr("write -inf for a failure"));
}

TEST_F(Values, ABestOfZeroRanksByTheMeanValue) {
  const Imported imported = scenario(
      "a,steady,0.01,ok\na,erratic,0,ok\nb,steady,0.01,ok\nb,erratic,0,ok\n"
      "c,steady,0,ok\nc,erratic,1,timeout\n",
      false);
  EXPECT_THAT(mean_scores(imported.results), are_near({1 - 0.5 / 3, 1 - 0.01 / 3}));
  EXPECT_THAT(imported.remarks, ElementsAre(HasSubstr("steady 0.00666667, erratic 0.333333")));
}

TEST_F(Values, MeanScoresOrderAnySignedTableAsItsMeanValuesDo) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 60; ++trial) {
    const Sense sense = trial % 2 == 0 ? Sense::minimise : Sense::maximise;
    const double unit = std::pow(10.0, trial % 5 * 3 - 6);
    std::string text = fmt::format(",s,t,u\nd,{0},{0},{0}\n", -0.5 * unit);
    std::vector<double> costs(3);
    for (const char* instance : {"a", "b", "c"}) {
      text += instance;
      const double size = unit * std::pow(10.0, random() % 4);
      for (double& cost : costs) {
        const double value = size * std::uniform_real_distribution(-1.0, 0.2)(random);
        cost += sign_of(sense) * value;
        text += fmt::format(",{}", value);
      }
      text += '\n';
    }
    const std::vector<double> scores = mean_scores(table(text, sense).results);
    for (std::size_t one = 0; one < 3; ++one) {
      const std::size_t other = (one + 1) % 3;
      EXPECT_EQ(scores[one] > scores[other], costs[one] < costs[other]) << text;
    }
  }
}

TEST_F(Values, AnExportHasTheValuesThatWereImportedAndNoGap) {
  const auto runs_of = [&](const std::string& text, Sense sense) {
    export_aslib(table(text, sense).results, folder / "out");
    return exported("algorithm_runs.arff");
  };
  EXPECT_EQ(runs_of(",s,t\na,2,inf\nb,3,1\n", Sense::minimise),
            "a,1,s,2,ok\na,1,t,30,crash\nb,1,s,3,ok\nb,1,t,1,ok\n");
  EXPECT_THAT(folder.read("out/readme.txt"), HasSubstr("imputed for 1 run"));
  EXPECT_EQ(runs_of(",s,t\na,0.7,-inf\nb,0,0.1\n", Sense::maximise),
            "a,1,s,0.7,ok\na,1,t,0,crash\nb,1,s,0,ok\nb,1,t,0.1,ok\n");
  EXPECT_EQ(runs_of(",s,t\na,-5,inf\nb,-2,1\nc,inf,inf\n", Sense::minimise),
            "a,1,s,-5,ok\na,1,t,1,crash\nb,1,s,-2,ok\nb,1,t,1,ok\nc,1,s,7,crash\nc,1,t,7,crash\n");
  export_aslib(scenario("a,s,4,ok\na,t,?,memout\nb,s,?,ok\nb,t,2,timeout\n", false).results,
               folder / "out");
  EXPECT_EQ(exported("algorithm_runs.arff"),
            "a,1,s,4,ok\na,1,t,40,memout\nb,1,s,40,crash\nb,1,t,2,timeout\n");
}

TEST_F(Values, SurviveAnExportWithTheirSense) {
  for (const char* text : {",s,t\na,0.7,0.2\nb,0,0.1\n", ",s,t\na,-7,2\nb,0,-0.1\n"}) {
    const Results results = table(text, Sense::maximise).results;
    export_aslib(results, folder / "out");
    EXPECT_THAT(mean_scores(import_aslib(folder / "out").results), are_near(mean_scores(results)));
  }
}

TEST_F(Values, AnExportKeepsToTheSpecification) {
  folder.write("out/notes.txt", "mine");
  export_aslib(table("instance,seed,no,t\na,7,1,2\nb,3,1,2\nb,9,3,4\n").results, folder / "out");
  EXPECT_THAT(folder.read("out/cv.arff"), ::testing::StartsWith("@RELATION CV_p\n"));
  EXPECT_EQ(exported("algorithm_runs.arff"),
            "a,1,no,1,ok\na,1,t,2,ok\nb,1,no,1,ok\nb,2,no,3,ok\nb,1,t,2,ok\nb,2,t,4,ok\n");
  EXPECT_EQ(exported("feature_values.arff"), "a,1,1,5\nb,1,2,?\n");
  EXPECT_EQ(exported("feature_runstatus.arff"), "a,1,ok,ok\nb,1,ok,other\n");
  EXPECT_FALSE(std::filesystem::exists(folder / "out/feature_costs.arff"));
  EXPECT_THAT(folder.read("out/description.txt"),
              AllOf(HasSubstr("  step_2:\n    provides:\n      - \"depth\"\n"),
                    HasSubstr("algorithms_stochastic:\n  - \"no\"\n")));
  EXPECT_EQ(folder.read("out/notes.txt"), "mine");
}

}  // namespace
}  // namespace tourney::testing
