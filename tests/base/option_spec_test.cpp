#include "base/values/option_spec.hpp"

#include "tests/support/folder.hpp"

namespace tourney::testing {
namespace {

TEST(OptionSpec, AcceptsEveryChoiceThatIsDeclared) {
  const OptionSpec level{
      .name = "level", .help = "", .default_value = "off", .choices = {"off", "1", "Full"}};
  for (const std::string& choice : level.choices) EXPECT_EQ(level.accept(choice), choice);
  EXPECT_EQ(level.accept("FULL"), "Full");
  EXPECT_THAT(refusal([&] { return level.accept("no"); }), HasSubstr("unknown value"));
  const OptionSpec flag{
      .name = "flag", .help = "", .default_value = "false", .choices = {"false", "true"}};
  EXPECT_EQ(flag.accept("Off"), "false");
  EXPECT_EQ(flag.accept("1"), "true");
}

}  // namespace
}  // namespace tourney::testing
