#include "orchestrator/campaign/campaign.hpp"

#include "tests/support/folder.hpp"
#include "workers/work/problem_types.hpp"

namespace tourney::testing {
namespace {

class CampaignFile : public ::testing::Test {
 protected:
  CampaignFile() { folder.write("a.tsp", rectangle); }

  [[nodiscard]] Campaign read(std::string_view from, std::string_view to) const {
    static const Catalogue& catalogue = builtin_catalogue();
    const std::string text =
        "instances:\n  - files: a.tsp\nsolvers:\n  - greedy\nlimits: {time: 1m}\n";
    return read_campaign(folder.write("c.yaml", replaced(text, from, to)), catalogue);
  }

  [[nodiscard]] std::string fault(std::string_view from, std::string_view to) const {
    return refusal([&] { std::ignore = read(from, to); });
  }

  [[nodiscard]] SolverRecord solver(std::string_view entry) const {
    return read("greedy", entry).solvers.at(0).record;
  }

  Folder folder;
};

TEST_F(CampaignFile, HasTheDocumentedDefaults) {
  const Settings settings = read("\n", "\r\n").settings;
  EXPECT_EQ(read("\n", "\r").solvers.size(), 1);
  EXPECT_EQ(settings.name, "c");
  EXPECT_EQ(settings.limits.time, Seconds(60));
  EXPECT_EQ(settings.limits.gap, 1e-4);
  EXPECT_EQ(settings.limits.absolute_gap, 1e-6);
  EXPECT_THAT(settings.seeds, ElementsAre(1));
  EXPECT_TRUE(settings.learn.enabled);
  EXPECT_FALSE(read("limits:", "Learn: No\nLIMITS:").settings.learn.enabled);
  EXPECT_EQ(read("1m", "1m, gap: 1%").settings.limits.gap, 0.01);
}

TEST_F(CampaignFile, MakesASolverForEachCombinationOfOptions) {
  std::vector<std::string> names;
  for (const Solver& each :
       read("greedy", "{use: rollout, options: {lookahead: [1, 2], start: [1, 3]}}").solvers) {
    names.push_back(each.record.name);
  }
  EXPECT_THAT(names, ElementsAre("rollout-lookahead=1-start=1", "rollout-lookahead=1-start=3",
                                 "rollout-lookahead=2-start=1", "rollout-lookahead=2-start=3"));
  EXPECT_EQ(solver("{name: quick, use: rollout, options: {lookahead: 1}}").name, "quick");
}

TEST_F(CampaignFile, ChecksAndStoresTheOptionsOfLearners) {
  const auto listing = [](const std::string& learners) {
    return "learn: {learners: [" + learners + "]}\nlimits:";
  };
  const auto stored = [&](const std::string& learners) {
    return settings_to_json(read("limits:", listing(learners)).settings.learn);
  };
  EXPECT_THAT(stored("linear, {use: Forest, options: {Trees: 100}}"),
              HasSubstr(R"("options":{"forest":{"trees":"100"}})"));
  EXPECT_EQ(stored("{use: forest, options: {trees: 300, feature_share: 0.250}}"), stored("forest"));
  EXPECT_THAT(stored("forest"), ::testing::Not(HasSubstr("options")));
  EXPECT_THAT(fault("limits:", listing("{use: forest, options: {tres: 1}}")),
              HasSubstr("did you mean 'trees'?"));
  EXPECT_THAT(fault("limits:", listing("{use: forest, options: {trees: 0}}")),
              HasSubstr("trees must be a whole number from 1"));
  EXPECT_THAT(fault("limits:", listing("forest, {use: forest, options: {trees: 9}}")),
              HasSubstr("listed twice"));
}

TEST_F(CampaignFile, TellsNamesakesApartByFolder) {
  for (const char* name : {"x/b.tsp", "y/b.tsp.gz", "y/c.TSP", "y/notes.txt"}) {
    folder.write(name, rectangle);
  }
  std::vector<std::string> names;
  for (const ListedInstance& each : read("a.tsp", "[x/*.tsp, y, ./x/b.tsp]").instances) {
    names.push_back(each.instance.name);
  }
  EXPECT_THAT(names, ElementsAre("x/b", "y/b", "c"));
}

TEST_F(CampaignFile, DigestsWhatASolverDependsOnAndNothingElse) {
  folder.write("mine", "#!/bin/sh\n");
  folder.write("tuning.txt", "1");
  const std::string entry = "{name: m, command: [./mine, --tuning=tuning.txt]}";
  const SolverRecord first = solver(entry);
  EXPECT_EQ(solver(replaced(entry, "name: m", "name: n, install: ask")).definition,
            first.definition);
  EXPECT_NE(solver(replaced(entry, "]", ", -v]")).definition, first.definition);
  EXPECT_NE(solver(replaced(entry, "name: m", "name: m, reads: .osil")).definition,
            first.definition);
  folder.write("tuning.txt", "2");
  EXPECT_NE(solver(entry).program, first.program);
  folder.write("tuning.txt", "1");
  EXPECT_EQ(solver(entry).program, first.program);
  folder.write("mine", "#!/bin/sh\n:");
  EXPECT_NE(solver(entry).program, first.program);
  EXPECT_EQ(solver("{use: rollout, options: {lookahead: 2}}").definition,
            solver("rollout").definition);
}

TEST_F(CampaignFile, NamesTheLineAndTheCauseOfEachMistake) {
  EXPECT_THAT(fault("limits", "limts"),
              HasSubstr("c.yaml:5: unknown key 'limts'; did you mean 'limits'?"));
  EXPECT_THAT(fault("greedy", "gredy"),
              HasSubstr("c.yaml:4: unknown solver 'gredy'; did you mean 'greedy'?"));
  EXPECT_THAT(
      fault("greedy", "{use: rollout, options: {lookahed: 1}}"),
      HasSubstr("c.yaml:4: unknown option 'lookahed' for rollout; did you mean 'lookahead'?"));
  EXPECT_THAT(fault("greedy", "{use: rollout, options: {lookahead: 0}}"),
              HasSubstr("lookahead must be a whole number from 1"));
  EXPECT_THAT(fault("a.tsp", "none/*.tsp"), HasSubstr("c.yaml:2: no file matches 'none/*.tsp'"));
  EXPECT_THAT(fault("time: 1m", "gap: 0"), HasSubstr("c.yaml:5: limits needs 'time'"));
  EXPECT_THAT(fault("1m", "soon"), HasSubstr("time must be a time such as"));
  EXPECT_THAT(fault("1m", "1m, memory: 4096"), HasSubstr("memory must be a size with a unit"));
  EXPECT_THAT(fault("1m", "1m, time: 2m"), HasSubstr("'time' is given twice"));
  EXPECT_THAT(fault("greedy", "greedy\n  - greedy"),
              HasSubstr("c.yaml:5: two solvers are named 'greedy'"));
  EXPECT_THAT(fault("  - greedy", "\t- greedy"),
              HasSubstr("c.yaml:4: YAML is indented with spaces"));
  EXPECT_THAT(fault("greedy", "{name: m, command: [no-such-program]}"),
              HasSubstr("needs the program 'no-such-program'"));
  EXPECT_THAT(fault("greedy", "{name: m, command: [sh, '{instnace}']}"),
              HasSubstr("did you mean 'instance'?"));
  EXPECT_THAT(fault("greedy", "{name: m, command: [sh, {instance}]}"),
              HasSubstr("a placeholder needs quotes"));
  EXPECT_THAT(fault("greedy", "{name: m, command: sh -c true}"), HasSubstr("write it as a list"));
  EXPECT_THAT(fault("greedy", "{name: m, command: [sh], parse: {ub: 'upper'}}"),
              HasSubstr("needs parentheses"));
  EXPECT_THAT(fault("greedy", "{name: m, command: [sh], parse: {ub: '('}}"),
              HasSubstr("not a regular expression"));
  EXPECT_THAT(fault("a.tsp", "a.tsp\n    only: [b]"),
              HasSubstr("c.yaml:3: not among the files: b"));
}

TEST_F(CampaignFile, RefusesInputPastItsLimits) {
  EXPECT_THAT(fault("greedy", std::string(100'000, '[')), HasSubstr("nested too deeply"));
  std::string options;
  for (char name = 'a'; name < 'z'; ++name) options += std::string(1, name) + ": [1, 2, 3], ";
  EXPECT_THAT(fault("greedy", "{name: m, command: [sh], options: {" + options + "}}"),
              HasSubstr("limit of 10000 solvers"));
}

}  // namespace
}  // namespace tourney::testing
