#include "results/analysis/signed_ranks.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "base/values/units.hpp"
#include "tests/support/namespace.hpp"

namespace tourney::testing {
namespace {

TEST(SignedRanks, GivesTheExactChanceOfSmallSamples) {
  // Darwin's pairs of maize plants, for which R's wilcox.test gives 0.04126.
  const SignedRanks maize =
      signed_rank_test({6, 8, 14, 16, 23, 24, 28, 29, 41, -48, 49, 56, 60, -67, 75});
  EXPECT_NEAR(maize.p_value, 0.04126, 1e-5);
  EXPECT_EQ(maize.direction, 1);
  // With all ranks tied it is the sign test: 2 (1 + 6) / 2^6.
  EXPECT_DOUBLE_EQ(signed_rank_test({-1, -1, 0, -1, 1, -1, -1}).p_value, 14.0 / 64);
  EXPECT_DOUBLE_EQ(signed_rank_test({infinity, infinity, 2}).p_value, 0.25);
  EXPECT_EQ(signed_rank_test({0, 0}).p_value, 1);
}

TEST(SignedRanks, PassesSmoothlyToTheNormalApproximation) {
  std::vector<double> differences;
  for (int size = 1; size <= 100; ++size) differences.push_back(size % 5 < 2 ? -size : size);
  const double exact = signed_rank_test(differences).p_value;
  differences.push_back(1e-9);
  EXPECT_NEAR(signed_rank_test(differences).p_value, exact, 0.1 * exact);
}

TEST(SignedRanks, AreCorrectedByHolmsMethod) {
  EXPECT_THAT(holm_corrected({0.04, 0.01, 0.03, 0.9}),
              ::testing::Pointwise(::testing::DoubleNear(1e-12), {0.09, 0.04, 0.09, 0.9}));
}

}  // namespace
}  // namespace tourney::testing
