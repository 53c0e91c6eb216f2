#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "base/text/input_file.hpp"
#include "base/text/words.hpp"
#include "tests/support/namespace.hpp"
#include "tests/support/shared_data.hpp"
#include "tests/workers/minlp/solvers/spatial/random_inputs.hpp"
#include "tests/workers/minlp/solvers/spatial/searched.hpp"
#include "workers/minlp/formats/mod_reader.hpp"
#include "workers/minlp/formats/model_file.hpp"
#include "workers/minlp/solvers/spatial/explanation.hpp"
#include "workers/minlp/solvers/spatial/reformulation/reformulate.hpp"
#include "workers/minlp/solvers/spatial/search/spatial.hpp"

namespace tourney::workers::minlp {
namespace {

using tourney::testing::RecordingContext;
using tourney::testing::shared_data;

RecordingContext::Options random_strategy(RandomInputs& inputs) {
  RecordingContext::Options options;
  const BuiltinSpec spec = spatial_solver().spec;
  for (const OptionSpec& option : spec.options) {
    options[option.name] = option.choices.empty()
                               ? std::to_string(inputs.below(5))
                               : option.choices[inputs.below(option.choices.size())];
  }
  return options;
}

/// Returns whether the search closed the gap.
bool expect_agreement(const Model& model, RandomInputs& inputs, double max_work) {
  const double best = enumerate(model);
  const RecordingContext::Options options = random_strategy(inputs);
  const Searched found = search(model, options, max_work);
  const std::string strategy = ::testing::PrintToString(options);
  EXPECT_FALSE(found.unbounded);
  EXPECT_FALSE(found.infeasible && best < infinity) << strategy;
  EXPECT_LE(found.bound, best + 1e-6 * (1 + std::abs(best))) << strategy;
  return found.closed();
}

std::string random_variables(RandomInputs& inputs, int count, int integers) {
  std::string text;
  for (int variable = 1; variable <= count; ++variable) {
    const int lower = inputs.between(-3, 1);
    text += fmt::format("var x{} >= {}, <= {}{};\n", variable, lower, lower + inputs.between(1, 4),
                        variable <= integers ? ", integer" : "");
  }
  return text;
}

TEST(Search, AgreesWithEnumerationOnRandomNonlinearProblems) {
  RandomInputs inputs(10);
  constexpr int trials = 1000;
  int closed = 0;
  for (int trial = 0; trial < trials && !HasFailure(); ++trial) {
    std::string text = random_variables(inputs, 3, inputs.between(0, 3));
    text += fmt::format("{} z: {};\n", trial % 2 == 0 ? "minimize" : "maximize",
                        inputs.expression(3, 2));
    text += fmt::format("var shared = {} + {};\n", inputs.expression(3, 1), inputs.between(-3, 3));
    for (int row = inputs.between(0, 3); row > 0; --row) {
      const std::string body = inputs.below(3) == 0 ? "shared" : inputs.expression(3, 2);
      text +=
          fmt::format("s.t. c{}: {} {} {};\n", row, body,
                      std::array{"<=", "<=", ">=", "="}.at(inputs.below(4)), inputs.between(0, 4));
    }
    SCOPED_TRACE(text);
    const Model model = parse_mod("random.mod", text);
    try {
      closed += expect_agreement(model, inputs, 0.1 * second_of_work) ? 1 : 0;
    } catch (const Unsupported& refusal) {
      // The model may divide by x1 - x1, and then has no solution.
      EXPECT_EQ(enumerate(model), infinity) << refusal.what();
    }
  }
  // Most of the rest have a pole, and no optimum.
  EXPECT_GT(closed, 0.75 * trials);
}

TEST(Search, SolvesRandomQuadraticAndLinearProblemsWithSetsAndSemicontinuity) {
  RandomInputs inputs(11);
  for (int trial = 0; trial < 200 && !HasFailure(); ++trial) {
    const auto sum = [&] {
      std::string terms = "0";
      for (int term = 0; term < 5; ++term) {
        terms += fmt::format(" + ({})*x{}", inputs.between(-9, 9), inputs.between(1, 5));
        if (trial % 2 == 0 && inputs.below(2) == 0)
          terms += fmt::format("*x{}", inputs.between(1, 5));
      }
      return terms;
    };
    std::string text = random_variables(inputs, 5, 4) + "minimize z: " + sum() + ";\n";
    for (int row = 0; row < 3; ++row)
      text += fmt::format("s.t. c{}: {} <= {};\n", row, sum(), inputs.between(0, 20));
    Model model = parse_mod("random.mod", text);
    if (trial % 3 == 0) model.ordered_sets.push_back({1 + inputs.below(2), {3, 0, 4, 1}});
    if (trial % 5 == 0) model.variables[4] = {.lower = 1.5, .upper = 3, .semicontinuous = true};
    SCOPED_TRACE(fmt::format("trial {}:\n{}", trial, text));
    EXPECT_TRUE(expect_agreement(model, inputs, 60 * second_of_work));
  }
}

const char* const worked_example = R"(var x1>=-2, <=2, integer;
var x2>=0, <=4;
minimize z: -5*x1-2*x2;
subject to res1: x1^3-x1^2+x2<=4;
subject to res2: x1-x2^2<=0;
)";

TEST(Search, SolvesTheWorkedExampleAndItsReformulation) {
  const std::string explained = explain(parse_mod("x.mod", worked_example));
  for (const char* line :
       {"var w1 >= -8, <= 8, integer;\n", "w1 = x1^3;\n", "var w2 >= 0, <= 4, integer;\n",
        "w2 = x1^2;\n", "var w3 >= 0, <= 16;\n", "var w4 >= -12, <= 4;\n", "w4 = x2 + w1 - w2;\n",
        "var w5 >= -18, <= 0;\n", "w5 = x1 - w3;\n", "var w6 >= -18, <= 10;\n",
        "w6 = -5*x1 - 2*x2;\n"}) {
    EXPECT_THAT(explained, ::testing::HasSubstr(line));
  }
  EXPECT_THAT(
      explained,
      ::testing::HasSubstr(
          "# w3 = x2^2, branching point 2\n#   w3 >= 0\n#   w3 >= 2*x2 - 1\n#   w3 >= 4*x2 - 4\n"
          "#   w3 >= 6*x2 - 9\n#   w3 >= 8*x2 - 16\n#   w3 <= 4*x2\n"));
  for (const std::string& text : {std::string(worked_example), explained}) {
    const Searched found = search(text);
    EXPECT_NEAR(found.objective, -13, 1e-6);
    EXPECT_TRUE(found.closed());
    ASSERT_GE(found.x.size(), 2);
    EXPECT_EQ(found.x[0], 1);
    EXPECT_NEAR(found.x[1], 4, 1e-6);
  }
}

TEST(Search, BoxesNoUnboundedVariable) {
  // The optima lie far outside any box that a solver might assume.
  EXPECT_NEAR(search("var x; minimize z: (x/1e9 - 3)^2 - 1;").objective, -1, 1e-4);
  EXPECT_LE(search(parse_mod("x.mod", "var x >= 1; minimize z: 1/x;"), {}, second_of_work).bound,
            0);
  for (const char* endless :
       {"var x >= 1; minimize z: -log(x);", "var x; minimize z: x^2 + 1e-9*x^3;",
        "var x; var y; minimize z: x*y; s.t. c: x + y = 1;"}) {
    const Searched found = search(parse_mod("x.mod", endless), {}, 0.3 * second_of_work);
    EXPECT_EQ(found.bound, -infinity) << endless;
    EXPECT_FALSE(found.infeasible) << endless;
  }
  EXPECT_TRUE(
      search("var x integer; var y >= 0; maximize z: x - y; s.t. c: x <= 3*y + 0.5;").unbounded);
  EXPECT_TRUE(
      search("var x integer >= 0, <= 3; var y; minimize z: y; s.t. c: x^2 = 2;").infeasible);
}

TEST(Search, KeepsTheConstantOfASumThatIsAConstraintByItself) {
  const std::string box =
      "var a >= 0, <= 10; var b >= 0, <= 10; var c >= 0, <= 10; var d >= 0, <= 10; maximize z: a + "
      "b + c + d;";
  for (const char* constraint :
       {"s.t. e: max(a + b + c + d - 10, 0) <= 15;", "s.t. e: sqrt(a + b + c + d - 10)^2 <= 15;",
        "var s = a + b + c + d - 10; s.t. e: s <= 15; s.t. f: 2*s >= -1;"}) {
    const Searched found = search(box + constraint);
    EXPECT_NEAR(found.objective, -25, 1e-3) << constraint;
    EXPECT_LE(found.bound, -25 + 1e-6) << constraint;
  }
}

TEST(Search, SolvesALargeConeAndKeepsItsTip) {
  const std::string cone =
      "var a; var b; var c; var d; var e; var t >= 0, <= 2; s.t. k: a^2 + b^2 + c^2 + d^2 + 5*e^2 "
      "<= t^2;";
  // With t at 2, the sum is at most 2 sqrt(4 + 5).
  for (const auto& [price, optimum] : {std::pair(1, -4), std::pair(4, 0)}) {
    const Searched found =
        search(cone + fmt::format("minimize z: {}*t - a - b - c - d - 5*e;", price));
    EXPECT_TRUE(found.closed() && !found.infeasible) << price;
    EXPECT_LE(found.bound, optimum);
    EXPECT_NEAR(found.objective, optimum, 1e-3);
  }
}

TEST(Search, TakesRoundedDataForWhatItMeans) {
  EXPECT_TRUE(search("var x >= 0, <= 0.33333333; minimize z: x; s.t. c: 3*x = 1;").objective < 1);
  EXPECT_NEAR(
      search("var x >= 0.1, <= 0.1; var y >= 0.2; minimize z: y; s.t. c: x + y <= 0.3;").objective,
      0.2, 1e-9);
}

/// Raises its own stop after some reports.
class SelfStoppingContext : public RecordingContext {
 public:
  explicit SelfStoppingContext(int reports)
      : RecordingContext(spatial_solver().spec, {}, {.memory = Bytes{1 << 30}}), left_(reports) {
    stopped = reports == 0;
  }
  void report_incumbent(double objective) override {
    RecordingContext::report_incumbent(objective);
    if (--left_ <= 0) stopped = true;
  }

 private:
  int left_;
};

TEST(Search, StopsInAnyPhaseWithASolutionAndOnlyTrueClaims) {
  const Model model = parse_mod(
      "x.mod",
      "var x >= -2, <= 3; var n integer >= 0, <= 3; minimize z: x^4 - 8*x^2 + n*x*(x - 1);");
  const std::atomic<bool> stop = true;
  EXPECT_THROW(reformulate(model, declared_box(model), stop), Interrupted);
  for (const int reports : {0, 1, 2}) {
    SelfStoppingContext context(reports);
    EXPECT_EQ(solve_spatially(model, context).size(), 2);
    EXPECT_EQ(context.bounds.empty(), reports == 0);
    EXPECT_FALSE(context.infeasible);
    for (const double bound : context.bounds) EXPECT_LE(bound, -16);
  }
}

TEST(Search, DeclinesWhatItCannotRelax) {
  EXPECT_THROW(search("var x >= 0, <= 9; minimize z: floor(x);"), Unsupported);
  EXPECT_THROW(search("var x >= -2, <= 2; var k >= 1, <= 3; minimize z: x^k;"), Unsupported);
}

TEST(Search, GivesTheRightAnswerOnTheTrickyCases) {
  NEEDS_SHARED_DATA();
  const auto on = [](const std::string& name) {
    return search(read_model(shared_data("cases/" + name + ".nl")));
  };
  for (const auto& [name, optimum] : std::map<std::string, double>{{"min", 91.82576},
                                                                   {"max", -108.17424},
                                                                   {"logzero", -2.437939},
                                                                   {"noncvx", -21.38790},
                                                                   {"falseinf", 0}}) {
    const Searched found = on(name);
    EXPECT_TRUE(found.closed() && !found.infeasible) << name;
    EXPECT_NEAR(found.objective, optimum, 1e-4 * std::abs(optimum) + 1e-5) << name;
  }
  EXPECT_TRUE(on("infeas").infeasible);
  EXPECT_TRUE(on("intinfeas").infeasible);
  EXPECT_TRUE(on("unb").unbounded);
  EXPECT_TRUE(on("op_tanh").closed());
}

TEST(Search, NeverPassesMinlplibsValuesWithAnyStrategy) {
  NEEDS_SHARED_DATA();
  std::map<std::string, double> best;
  const std::string references = read_file(shared_data("minlplib/minlplib.solu"));
  for (const std::string_view line : split_words(references, "\n")) {
    const auto words = split_words(line);
    if (words.size() == 3 && (words[0] == "=opt=" || words[0] == "=best=")) {
      best[std::string(words[1])] = parse_number(words[2]).value_or(missing);
    }
  }
  RandomInputs inputs(12);
  int closed = 0;
  const std::string easy = read_file(shared_data("minlplib/easy.txt"));
  for (const std::string_view word : split_words(easy)) {
    const std::string name(word);
    const Model model = read_model(shared_data("minlplib/nl/" + name + ".nl"));
    const Searched found = search(model, random_strategy(inputs), 0.25 * second_of_work);
    closed += found.closed() ? 1 : 0;
    if (!best.contains(name)) continue;
    EXPECT_FALSE(found.infeasible || found.unbounded) << name;
    EXPECT_FALSE(
        Tolerances{}.passes(Sense::minimise, sign_of(model.sense) * best[name], found.bound))
        << name;
  }
  EXPECT_GT(closed, 100);
}

}  // namespace
}  // namespace tourney::workers::minlp
