#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/values/random.hpp"
#include "models/learners/learner.hpp"
#include "tests/support/namespace.hpp"

namespace tourney::models {
namespace {

TEST(Linear, RecoversAPlaneDespiteConstantCollinearAndEmptyColumns) {
  Random random(1);
  Dataset data{{40, 5}, {40, 2}, {40, 2}, std::vector<std::uint32_t>(40)};
  for (std::size_t row = 0; row < 40; ++row) {
    const double x = random.uniform();
    const double y = 1e9 * random.uniform();
    std::ranges::copy(std::array{7.0, x, 2 * x + 1, y, std::nan("")},
                      data.features.row(row).begin());
    data.scores(row, 0) = 3 * x - 1e-9 * y + 2;
    data.scores(row, 1) = -x;
  }
  // The copy of x disagrees with it here; as with R, the later of two collinear columns is ignored.
  Matrix fresh(1, 5);
  fresh.values = {0, 10, -500, 1e9, 4};
  const Matrix predicted = find_learner("linear").train(data, 1)->predict(fresh);
  EXPECT_NEAR(predicted(0, 0), 31, 1e-9);
  EXPECT_NEAR(predicted(0, 1), -10, 1e-9);
}

}  // namespace
}  // namespace tourney::models
