#include "results/secrets/concealment.hpp"

#include "base/yaml/yaml_node.hpp"
#include "results/secrets/secrets.hpp"
#include "tests/support/folder.hpp"

namespace tourney::testing {
namespace {

TEST(Concealment, KeepsAllOfACampaignButTheValuesOfItsEnvironments) {
  EXPECT_EQ(
      conceal_environments(
          "# né\r\nSolvers:\r\n  - {name: a, ENV: {KEY: 'hush-hush', N: 1}}  # was hush-hush\r\n"),
      "# né\nSolvers:\n  - {name: a, ENV: {KEY: " + concealed("hush-hush") +
          ", N: " + concealed("1") + "}}  # was *********\n");
  const std::string plain = "solvers: [greedy]\r\n# env: {A: b}";
  EXPECT_EQ(conceal_environments(plain), plain);
}

TEST(Concealment, LeavesNoValueHoweverItIsWritten) {
  for (const std::string value :
       {"hush", R"("hu\x73h")", "|\n        hush\n        more", "hush\n        more", "&key hush",
        "!!str hush", "'it''s hush'"}) {
    const std::string stored =
        conceal_environments("solvers:\n  - name: a\n    env: &all\n      KEY: " + value +
                             "\n  - {name: b, env: *all}\n");
    EXPECT_THAT(stored, AllOf(Not(HasSubstr("hu")), Not(HasSubstr("more")))) << value;
    for (const YamlNode& solver :
         YamlNode::parse("c.yaml", stored).require("solvers", "").items()) {
      EXPECT_THAT(solver.require("env", "").require("key", "").text(),
                  ::testing::StartsWith("digest-"));
    }
  }
}

TEST(Secrets, AreMaskedButForShortValuesAndPlaceholders) {
  Secrets secrets;
  secrets.add({{"KEY", "hush-hush"}, {"N", "4"}, {"LOG", "{instance}/private-path"}});
  std::string log = "4 runs of instance a/private-path with hush-hush";
  secrets.mask(log);
  EXPECT_EQ(log, "4 runs of instance a************* with *********");
}

}  // namespace
}  // namespace tourney::testing
