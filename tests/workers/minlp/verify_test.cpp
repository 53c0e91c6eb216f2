#include <cmath>

#include "workers/minlp/model/verify.hpp"

#include "tests/support/folder.hpp"
#include "workers/minlp/formats/nl_reader.hpp"
#include "workers/minlp/formats/sol_reader.hpp"

namespace tourney::workers::minlp {
namespace {

using namespace tourney::testing;

Check checked(std::vector<double> point, std::string_view from = "g3", std::string_view to = "g3") {
  return verify_point(parse_nl("x.nl", replaced(std::string(small_nl), from, to)), point, {});
}

TEST(VerifyPoint, RecomputesTheObjectiveOfAFeasiblePoint) {
  EXPECT_EQ(checked({1, 3}).outcome, Check::Outcome::verified);
  EXPECT_EQ(checked({1, 3}).objective, 92);
  EXPECT_EQ(checked({-9e-6, 3 + 9e-6}).outcome, Check::Outcome::verified);
  EXPECT_EQ(checked({std::sqrt(1.5 + 1e-4), 3}).outcome, Check::Outcome::verified);
}

TEST(VerifyPoint, NamesWhatIsViolated) {
  EXPECT_THAT(checked({-2e-5, 3}).reason, HasSubstr("variable 1 is -2e-05"));
  EXPECT_THAT(checked({1, 2.00002}).reason, HasSubstr("integer variable 2"));
  EXPECT_THAT(checked({std::sqrt(1.5 + 1.1e-4), 3}).reason, HasSubstr("constraint 1"));
  EXPECT_THAT(checked({missing, 3}).reason, HasSubstr("variable 1 is undefined"));
  EXPECT_THAT(checked({1}).reason, HasSubstr("1 values for 2 variables"));
  EXPECT_THAT(checked({0, 3}, "n100", "o43\nv0").reason, HasSubstr("objective is undefined"));
}

TEST(VerifyPoint, MeasuresTheLargestViolation) {
  EXPECT_EQ(checked({1, 3}).violation, 0);
  EXPECT_EQ(checked({-2e-6, 3 + 1e-6}).violation, 2e-6);
  EXPECT_NEAR(checked({-2e-6, 3 + 4e-6}).violation, 4e-6, 1e-15);
  EXPECT_NEAR(checked({std::sqrt(1.5 + 1e-4), 3}).violation, 1e-4 / 10.5001, 1e-15);
  EXPECT_DOUBLE_EQ(checked({-0.01, 4}).violation, 5.5001 / 16.0001);
  EXPECT_EQ(checked({3e-6, 3}, "C0\n", "S0 2 sosno\n0 1\n1 1\nC0\n").violation, 3e-6);
  EXPECT_EQ(checked({-1e-9, 3}, "n100", "o39\nv0").violation, 1e-9);
  EXPECT_TRUE(std::isnan(checked({missing, 3}).violation));

  Model model;
  model.variables = {{.lower = 2, .upper = 3, .semicontinuous = true}};
  for (const auto& [value, violation] : {std::pair{0.0, 0.0}, {1e-6, 1e-6}, {2.5, 0}, {4, 0.25}}) {
    std::vector<double> point{value};
    EXPECT_EQ(verify_point(model, point, {}).violation, violation);
  }
}

TEST(VerifyPoint, ForgivesARootOfAHairBelowItsBound) {
  EXPECT_EQ(checked({-1e-9, 3}, "n100", "o39\nv0").objective, -6);
}

TEST(VerifyPoint, ChecksOrderedSets) {
  EXPECT_THAT(checked({1, 3}, "C0\n", "S0 2 sosno\n0 1\n1 1\nC0\n").reason, HasSubstr("SOS1"));
  EXPECT_EQ(checked({0, 3}, "C0\n", "S0 2 sosno\n0 1\n1 1\nC0\n").outcome,
            Check::Outcome::verified);
  EXPECT_EQ(checked({1, 3}, "C0\n", "S0 2 sosno\n0 -1\n1 -1\nC0\n").outcome,
            Check::Outcome::verified);
}

TEST(VerifyPoint, NeverPassesAKindItCannotCheck) {
  EXPECT_EQ(checked({1, 3}, "r\n1 10.5", "r\n5 1 1").outcome, Check::Outcome::uncheckable);
  EXPECT_EQ(checked({1, 3}, "n100", "f0 1\nv0").outcome, Check::Outcome::uncheckable);
  EXPECT_EQ(checked({1, 3}, "n100", "o64\n2\nn-1\nn0\nn1\nv0").outcome,
            Check::Outcome::uncheckable);
  const std::string logical =
      replaced(std::string(small_nl), " 2 1 1 0 0", " 2 1 1 0 0 1") + "L0\no24\nv0\nv1\n";
  std::vector<double> point{1, 3};
  EXPECT_EQ(verify_point(parse_nl("x.nl", logical), point, {}).outcome,
            Check::Outcome::uncheckable);
}

TEST(SolReader, FindsThePointAndTheCode) {
  const Returned full =
      parse_sol("x.sol",
                " \nfound 3\n\nOptions\n3\n1\n1\n0\n1\n1\n2\n2\n-7\n1.5\n-0\nobjno 0 402\nsuffix 4 "
                "2 8 0 0\nzL\n0 1\n",
                2);
  EXPECT_THAT(full.values, ElementsAre(1.5, 0));
  EXPECT_EQ(full.code, 402);
  EXPECT_THAT(
      parse_sol("x.sol", "none\n\nOptions\n3\n1\n1\n0\n1\n0\n2\n0\nobjno 0 200\n", 2).values,
      IsEmpty());
  EXPECT_THAT(
      parse_sol("x.sol", "tolerance\n\nOptions\n5\n1\n3\n0\n1\n0\n2\n2\n1e-9\n4\n5\n", 2).values,
      ElementsAre(4, 5));
  EXPECT_THAT(parse_sol("x.sol", "no options\n\n-7\n4\n5\n", 2).values, ElementsAre(4, 5));
  EXPECT_THAT(parse_sol("x.sol", "4, 5\n6\n", 2).values, ElementsAre(4, 5, 6));
  EXPECT_THAT(refusal([] { parse_sol("x.sol", "cut\n\nOptions\n3\n1\n1\n0\n1\n0\n2\n2\n4\n", 2); }),
              HasSubstr("fewer or more values"));
}

}  // namespace
}  // namespace tourney::workers::minlp
