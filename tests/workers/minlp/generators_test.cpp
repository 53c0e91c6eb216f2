#include "workers/minlp/generators.hpp"

#include <algorithm>
#include <cmath>

#include "tests/support/folder.hpp"
#include "workers/minlp/formats/mod_reader.hpp"
#include "workers/minlp/model/verify.hpp"

namespace tourney::workers::minlp {
namespace {

TEST(MinlpGenerators, GiveBoundedNonlinearModelsOfTheSizeAskedFor) {
  ASSERT_EQ(generators().size(), 3);
  for (const Generator& generator : generators()) {
    for (const int size : {1, 2, 3, 4, 5, 8, 12, 13, 16, 21, 40, 1000}) {
      const std::string text = generator.write("a", size, size);
      SCOPED_TRACE(text.substr(0, 2000));
      EXPECT_EQ(text, generator.write("a", size, size));
      EXPECT_NE(text, generator.write("a", size, size + 1));
      const Model model = parse_mod("a.mod", text);
      EXPECT_GT(model.graph.size(), 0);
      EXPECT_GE(std::ssize(model.variables), size);
      EXPECT_LE(std::ssize(model.variables), std::max(size, 4));
      EXPECT_TRUE(std::ranges::all_of(model.variables, [](const Variable& variable) {
        return std::isfinite(variable.upper - variable.lower) && variable.lower <= variable.upper;
      }));
    }
  }
}

/// Tries the points whose values are quarters, from the lower bounds up.
bool has_a_point_in_quarters(const Model& model) {
  std::vector<double> point;
  for (const Variable& variable : model.variables) point.push_back(variable.lower);
  while (verify_point(model, point, {}).outcome != Check::Outcome::verified) {
    std::size_t index = 0;
    for (; index < point.size() && point[index] == model.variables[index].upper; ++index) {
      point[index] = model.variables[index].lower;
    }
    if (index == point.size()) return false;
    point[index] += model.variables[index].integer ? 1 : 0.25;
  }
  return true;
}

TEST(MinlpGenerators, GiveFeasibleModels) {
  for (const Generator& generator : generators()) {
    for (int seed = 0; seed < 40; ++seed) {
      const std::string text = generator.write("a", 4 + seed % 2, seed);
      EXPECT_TRUE(has_a_point_in_quarters(parse_mod("a.mod", text))) << text;
    }
  }
}

}  // namespace
}  // namespace tourney::workers::minlp
