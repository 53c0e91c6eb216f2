#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "tests/support/namespace.hpp"
#include "tests/workers/minlp/solvers/spatial/random_inputs.hpp"
#include "tests/workers/minlp/solvers/spatial/searched.hpp"
#include "workers/minlp/solvers/spatial/symmetry/orderings.hpp"

namespace tourney::workers::minlp {
namespace {

std::vector<Ordering> orderings_of(const Model& model) {
  return symmetry_breaking_orderings(model, reformulate(model, declared_box(model)));
}

TEST(Symmetry, OrdersInterchangeableVariablesAndNoOthers) {
  const auto count = [](const std::string& rest) {
    return orderings_of(parse_mod("x.mod", "var a >= 0, <= 2; var b >= 0, <= 2; " + rest)).size();
  };
  EXPECT_EQ(count("var c >= 0, <= 2; minimize z: a*b + b*c + c*a; s.t. e: a + b + c = 3;"), 3);
  EXPECT_EQ(count("var c >= 0, <= 2; maximize z: (a - b)^2 + (b - c)^2 + (a - c)^2;"), 3);
  // Each of these sets c apart.
  EXPECT_EQ(count("var c >= 0, <= 3; minimize z: a*b + b*c + c*a;"), 1);
  EXPECT_EQ(count("var c >= 0, <= 2, integer; minimize z: a*b + b*c + c*a;"), 1);
  EXPECT_EQ(count("var c >= 0, <= 2; minimize z: a + b + 1.000000000000001*c;"), 1);
  // A quotient, a difference and an odd power tell their operands apart.
  EXPECT_EQ(count("minimize z: (a + 1)/(b + 1);"), 0);
  EXPECT_EQ(count("minimize z: (a - b)^3;"), 0);
  EXPECT_EQ(count("minimize z: a + b; s.t. e: a - b >= 1;"), 0);
  EXPECT_EQ(count("minimize z: a + b; s.t. e: a - b = 1;"), 0);

  Model with_set =
      parse_mod("x.mod", "var a binary; var b binary; var c binary; maximize z: a + b + c;");
  with_set.ordered_sets.push_back({1, {0, 1}});
  EXPECT_TRUE(orderings_of(with_set).empty());
}

/// Returns a model of six integers that a random permutation of them leaves as it is.
std::string symmetric_model(RandomInputs& inputs) {
  std::vector<int> image{0, 1, 2, 3, 4, 5};
  inputs.shuffle(image);
  std::string text;
  for (const int variable : image) text += fmt::format("var x{} integer >= 0, <= 2;", variable);
  std::string objective = "minimize z: 0";
  constexpr std::array shapes{"x{}*x{}",       "(x{} - x{})^2", "x{} - 2*x{}",
                              "x{}/(x{} + 1)", "(x{} - x{})^3", "abs(x{} - x{})"};
  for (int orbit = 0; orbit < 3; ++orbit) {
    const char* const shape = shapes.at(inputs.below(shapes.size()));
    const int number = inputs.between(-3, 3);
    const std::pair first{inputs.between(0, 2), inputs.between(3, 5)};
    std::pair pair = first;
    do {
      const std::string term = fmt::format(fmt::runtime(shape), pair.first, pair.second);
      if (orbit == 0) {
        text += fmt::format("s.t. c{}_{}: {} <= {};\n", pair.first, pair.second, term,
                            std::abs(number));
      } else {
        objective += fmt::format(" + ({})*({})", number, term);
      }
      pair = {image[pair.first], image[pair.second]};
    } while (pair != first);
  }
  return text + objective + ";";
}

TEST(Symmetry, KeepsASolutionOfEveryValue) {
  RandomInputs inputs(26);
  int with_orderings = 0;
  for (int trial = 0; trial < 150 && !HasFailure(); ++trial) {
    const std::string text = symmetric_model(inputs);
    const Model model = parse_mod("x.mod", text);
    const std::vector<Ordering> orderings = orderings_of(model);
    with_orderings += orderings.empty() ? 0 : 1;
    std::array<std::set<double>, 2> values;
    visit_grid_solutions(model, [&](const Point& point, double value) {
      const bool kept = std::ranges::all_of(
          orderings, [&](Ordering order) { return point[order.larger] >= point[order.smaller]; });
      values.at(kept ? 1 : 0).insert(std::round(1e6 * value));
    });
    EXPECT_TRUE(std::ranges::includes(values[1], values[0])) << text;
    const Searched found = search(model);
    const double best = enumerate(model);
    EXPECT_TRUE(found.closed()) << text;
    EXPECT_LE(found.bound, best + 1e-9) << text;
  }
  EXPECT_GT(with_orderings, 100);
}

}  // namespace
}  // namespace tourney::workers::minlp
