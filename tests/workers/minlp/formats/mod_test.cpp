#include <cmath>

#include "tests/support/folder.hpp"
#include "tests/workers/minlp/model_values.hpp"
#include "workers/minlp/formats/input_limits.hpp"
#include "workers/minlp/formats/mod_reader.hpp"

namespace tourney::workers::minlp {
namespace {

using namespace tourney::testing;

double mod_value(const std::string& expression) {
  return objective_at(parse_mod("x.mod", "var x; var y; minimize f: " + expression + ";"), {3, 2});
}

std::string mod_refusal(const std::string& rest) {
  return refusal([&] { parse_mod("x.mod", "var x;\n" + rest); });
}

TEST(ModReader, ReadsAModelAsPeopleTypeIt) {
  const std::string text = R"(reset; # A remark; with a semicolon.
var x1>=-2, <=2, integer;
var x2 "flow" >= 0 <= 2*2 := .5; /* Over
two lines. */ var b binary; var free >= -Infinity;
var twice = 2*x2;
maximize z: -5*x1 - twice + 1D1;
minimize ignored: x1;
subject to res1: x1^3-x1**2+x2<=4;
s.t. res2: x1 <= x2^2 + 1;
subj to range: 7 >= x1 + twice + 1 >= -1;
plain: 3 == b + free;
let x1 := -1;
option solver "./ip;opt"; solve;
display x1, x2; printf {i in 1.._nvars}: "%g\n", _var[i];
end;
Notes.)";
  for (const char* ending : {"\n", "\r\n", "\r"}) {
    const Model model = parse_mod("x.mod", replaced(text, "\n", ending));
    EXPECT_THAT(model.variable_names, ElementsAre("x1", "x2", "b", "free"));
    EXPECT_THAT(model.constraint_names, ElementsAre("res1", "res2", "range", "plain"));
    EXPECT_EQ(model.sense, Sense::maximise);
    EXPECT_TRUE(model.variables[0].integer && model.variables[2].binary());
    EXPECT_EQ(model.variables[0].start, -1);
    EXPECT_EQ(model.variables[1].start, 0.5);
    EXPECT_EQ(model.variables[1].upper, 4);
    EXPECT_EQ(objective_at(model, {2, 3, 1, 7}), -6);
    EXPECT_THAT(slacks_at(model, {2, 3, 1, 7}), ElementsAre(-3, 8, -2, -5));
  }
}

TEST(ModReader, FollowsAmplsPrecedence) {
  const std::vector<std::pair<std::string, double>> cases{
      {"-x^2", -9},          {"-2^2", -4},
      {"y^x^2", 512},        {"y^-x*4", 0.5},
      {"y^-y^2", 0.0625},    {"x-y-1", 0},
      {"x-(y-1)", 2},        {"12/x/y", 2},
      {"12/x*y", 8},         {"x - -y", 5},
      {"x*-y+ +1", -5},      {"1-x*y^2", -11},
      {"(x+1)/4*2", 2},      {"7 mod x * y", 2},
      {"7 div y", 3},        {"1+y less x+1", 1},
      {"min(x,y,5)^2", 4},   {"2*(x-y*y+1)", 0},
      {"-(x*y-x)/3", -1},    {"abs(y-x)*sqrt(x+1)", 2},
      {"atan2(0, x)+5.", 5}, {"x less y less 0.5", 0.5}};
  for (const auto& [text, expected] : cases) EXPECT_DOUBLE_EQ(mod_value(text), expected) << text;
}

TEST(ModReader, LeavesOnlyWhatIsNonlinearInTheGraph) {
  const Model model = parse_mod("x.mod", "var x; var y; c: 2*(x + 1) - y/4 + x <= 5 - exp(y);");
  const Constraint& constraint = model.constraints.at(0);
  ASSERT_EQ(constraint.body.linear.size(), 2);
  EXPECT_EQ(constraint.body.linear[0].coefficient, 3);
  EXPECT_EQ(constraint.body.linear[1].coefficient, -0.25);
  EXPECT_EQ(constraint.upper, 3);
  EXPECT_EQ(model.graph.evaluate(std::vector<double>{9, 0})[constraint.body.expression.value()], 1);
  EXPECT_EQ(parse_mod("x.mod", "var x; minimize f: 2*x; c: x/3 >= 1;").graph.size(), 0);
}

TEST(ModReader, ReadsOrderedSetsFromSuffixes) {
  const Model model = parse_mod("x.mod", R"(var a; var b; var c;
      suffix sosno integer IN; suffix ref IN;
      let a.sosno := -1; let a.ref := 2; let c.sosno := -1; let c.ref := 1;)");
  ASSERT_EQ(model.ordered_sets.size(), 1);
  EXPECT_EQ(model.ordered_sets[0].order, 2);
  EXPECT_THAT(model.ordered_sets[0].members, ElementsAre(2, 0));
}

TEST(ModReader, TakesAScalarParameterAsItsValue) {
  for (const char* text :
       {"param cap := 4; var x <= cap;", "param cap = 2^2; var x <= cap;",
        "param half 'of it' > 0, integer, default 2; param cap := 2*half; var x <= cap;",
        "param cap >= 0; var x <= cap; data; param cap := 4;",
        "param cap default 9; var x <= cap; data; param cap 4; var x := 1;",
        "param low; param cap := -2*low; var x <= cap; let low := 7; let low := -2;",
        "param unused; param cap default 4; var x <= cap; end; let cap := 5;"}) {
    const Model model = parse_mod("x.mod", text);
    ASSERT_EQ(model.variables.size(), 1) << text;
    EXPECT_EQ(model.variables[0].upper, 4) << text;
  }
  const Model model =
      parse_mod("x.mod", "param p := 3; var x; maximize z: p*x^p - p; c: p*x <= p + 9;");
  EXPECT_EQ(objective_at(model, {2}), 21);
  EXPECT_THAT(slacks_at(model, {2}), ElementsAre(6));
}

TEST(ModReader, RefusesAParameterWithoutOneSoundValue) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"param p; c: x <= p;", "x.mod:2: the parameter 'p' has no value"},
      {"param p := x;", "cannot depend on a variable"},
      {"param p > 0; data; param p := -1;", "'p' is -1, which breaks its condition '>'"},
      {"param p integer := 1.5;", "breaks its condition 'integer'"},
      {"param p := 1; let p := 2;", "has its value from its declaration"},
      {"param p; data; param p := 1; param p := 2;", "the data give 'p' twice"},
      {"param p default 1; let p := 2*p;", "a formula belongs in its declaration"},
      {"param p default 1; solve; let p := 2;", "may follow 'solve'"}};
  for (const auto& [text, message] : cases) EXPECT_THAT(mod_refusal(text), HasSubstr(message));
}

TEST(ModReader, SendsIndexedModelsToAmplOrPyomo) {
  for (const char* text : {"set I;", "param n{1..3};", "var y{1..3};", "minimize f: x[1];",
                           "minimize f: sum {i in 1..3} x;", "s.t. c{i in I}: x <= 1;",
                           "c {i in I}: x <= 1;", "fix x := 1;"}) {
    EXPECT_THAT(
        mod_refusal(text),
        AllOf(HasSubstr("x.mod:2:"), HasSubstr("write an .nl file from AMPL"), HasSubstr("Pyomo")));
  }
}

TEST(ModReader, SaysWhereAndWhyAModelIsBad) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"minimize f: 2x;", "x.mod:2: expected an operator or ';', not 'x'"},
      {"\r\n/*\n*/ c: x + y <= 1;",
       "x.mod:4: expected a variable that 'var' has declared, not 'y'"},
      {"c: x <= 1", "x.mod:2: the file ends"},
      {"c: x < 1;", "not '<'"},
      {"c: 0 <= x >= 1;", "not '>='"},
      {"c: x <= 1 <= x;", "outer parts"},
      {"c: (x <= 1;", "')'"},
      {"c: sqr(x) <= 1;", "did you mean 'sqrt'"},
      {"c: log(x, 2) <= 1;", "log takes 1 argument, not 2"},
      {"c: x <= 1/0;", "no finite value"},
      {"c: x*Infinity <= 1;", "only be a bound"},
      {"var y <= 0,5;", "not '5'"},
      {"var y <= x;", "no variable in it"},
      {"var x;", "declared twice"},
      {"solve; c: x <= 1;", "may follow 'solve'"},
      {"option solver scip\ns.t. c: x <= 1;", "x.mod:2: 'option' lacks its ';'"},
      {"option relax_integrality 1;", "changes the problem"},
      {"let x.relax := 1;", "not 'relax'"}};
  for (const auto& [text, message] : cases) EXPECT_THAT(mod_refusal(text), HasSubstr(message));
}

TEST(ModReader, LimitsNestingButNotTheLengthOfASum) {
  const auto nested = [](std::size_t depth) {
    return std::string(depth, '(') + "x" + std::string(depth, ')');
  };
  EXPECT_EQ(mod_value(nested(deepest_nesting)), 3);
  EXPECT_THAT(refusal([&] { mod_value(nested(deepest_nesting + 1)); }), HasSubstr("nested deeper"));
  std::string sum = "x";
  for (std::size_t term = 0; term < 2 * deepest_nesting; ++term) sum += "-y^2+x";
  EXPECT_EQ(mod_value(sum), 3 - 2.0 * deepest_nesting);
}

}  // namespace
}  // namespace tourney::workers::minlp
