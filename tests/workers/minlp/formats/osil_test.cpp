#include <cmath>
#include <numbers>
#include <tuple>

#include "tests/support/folder.hpp"
#include "tests/workers/minlp/model_values.hpp"
#include "workers/minlp/formats/input_limits.hpp"
#include "workers/minlp/formats/model_file.hpp"
#include "workers/minlp/formats/osil_reader.hpp"
#include "workers/minlp/model/verify.hpp"

namespace tourney::workers::minlp {
namespace {

using namespace tourney::testing;

/// Maximise 2x + 7 + 3xy + exp(2z) with 1 <= x + 2y + 10 <= 20 and 4y + 5z + z² <= 9.
constexpr std::string_view small_osil = R"(<?xml version="1.0"?>
<osil xmlns="os.optimizationservices.org"><instanceHeader/><instanceData>
<variables numberOfVariables="3">
<var name="x" lb="-INF" init="2"/><var name="y" type="B"/><var name="z" type="D" lb="1" ub="3"/>
</variables>
<objectives><obj maxOrMin="max" constant="7" numberOfObjCoef="1"><coef idx="0">2</coef></obj></objectives>
<constraints numberOfConstraints="2"><con name="c" lb="1" ub="20" constant="10"/><con ub="9"/></constraints>
<linearConstraintCoefficients numberOfValues="4">
<start><el mult="3" incr="2">0</el></start><colIdx><el>0</el><el mult="2">1</el><el>2</el></colIdx>
<value><el mult="2" incr="1">1</el><el>4</el><el>5</el></value>
</linearConstraintCoefficients>
<quadraticCoefficients numberOfQuadraticTerms="2">
<qTerm idx="-1" idxOne="0" idxTwo="1" coef="3"/><qTerm idx="1" idxOne="2" idxTwo="2"/>
</quadraticCoefficients>
<nonlinearExpressions><nl idx="-1"><exp><variable idx="2" coef="2"/></exp></nl></nonlinearExpressions>
</instanceData></osil>
)";
constexpr std::string_view osil_exponential = R"(<exp><variable idx="2" coef="2"/></exp>)";

Model edited_osil(std::string_view from, std::string_view to) {
  return parse_osil("x.osil", replaced(std::string(small_osil), from, to));
}

std::string osil_refusal(std::string_view from, std::string_view to) {
  return refusal([&] { edited_osil(from, to); });
}

TEST(OsilReader, ReadsEachSectionWithItsDefaults) {
  const Model model = parse_osil("x.osil", small_osil);
  EXPECT_THAT(model.variable_names, ElementsAre("x", "y", "z"));
  EXPECT_THAT(model.constraint_names, ElementsAre("c", "c[1]"));
  EXPECT_EQ(model.sense, Sense::maximise);
  EXPECT_EQ(model.variables[0].lower, -infinity);
  EXPECT_EQ(model.variables[0].upper, infinity);
  EXPECT_EQ(model.variables[0].start, 2);
  EXPECT_TRUE(model.variables[1].binary());
  EXPECT_DOUBLE_EQ(objective_at(model, {5, 1, 2}), 32 + std::exp(4));
  EXPECT_THAT(slacks_at(model, {5, 1, 2}), ElementsAre(3, -9));
}

TEST(OsilReader, ReadsAMatrixByColumns) {
  const Model model = edited_osil(
      R"(<el mult="3" incr="2">0</el></start><colIdx><el>0</el><el mult="2">1</el><el>2</el></colIdx>)",
      R"(<el>0</el><el>1</el><el>3</el><el>4</el></start>
         <rowIdx><el mult="2">0</el><el mult="2">1</el></rowIdx>)");
  EXPECT_THAT(slacks_at(model, {5, 1, 2}), ElementsAre(3, -9));
}

TEST(OsilReader, EvaluatesItsOperators) {
  const auto value = [](const std::string& xml, double x) {
    const std::string full =
        replaced(replaced(xml, "X", R"(<variable idx="0"/>)"), "#", "<number value=");
    return objective_at(edited_osil(osil_exponential, full), {x, 0, 0}) - 2 * x - 7;
  };
  const std::vector<std::tuple<std::string, double, double>> cases{
      {"<signpower>X#'2'/></signpower>", -3, -9},
      {"<signpower>X#'1.5'/></signpower>", -4, -8},
      {"<signpower>X#'1.5'/></signpower>", 0, 0},
      {"<signpower>X#'.5'/></signpower>", -4, -2},
      {"<signpower>X#'.5'/></signpower>", 0, 0},
      {"<product>XX#'3'/></product>", 2, 12},
      {"<sum><product/><sum/><PI/><ln><E/></ln></sum>", 0, 2 + std::numbers::pi},
      {"<minus><square>X</square><log10>X</log10></minus>", 10, 99},
      {"<divide><min>X#'1'/></min><max>X#'1'/></max></divide>", 4, 0.25},
      {"<log>X#'2'/></log>", 8, 3},
      {"<gammaFn>X</gammaFn>", 5, 24},
      {"<erf>X</erf>", 1, 0.8427007929497149}};
  for (const auto& [xml, x, expected] : cases) EXPECT_NEAR(value(xml, x), expected, 1e-12) << xml;
}

TEST(OsilReader, GivesPointsTheRightVerdict) {
  const auto outcome = [](const Model& model, std::vector<double> point) {
    return verify_point(model, point, {}).outcome;
  };
  const Model model = parse_osil("x.osil", small_osil);
  EXPECT_EQ(outcome(model, {1, 0, 0}), Check::Outcome::verified);
  EXPECT_EQ(outcome(model, {1, 0, 1}), Check::Outcome::verified);
  EXPECT_EQ(outcome(model, {1, 0, 0.5}), Check::Outcome::violated);
  EXPECT_EQ(outcome(edited_osil("\"D\"", "\"C\""), {1, 0, 0}), Check::Outcome::violated);
  EXPECT_EQ(outcome(edited_osil("\"D\"", "\"J\""), {1, 0, 1.2}), Check::Outcome::violated);
  const Model with_set = edited_osil("</instanceData>", R"(<specialOrderedSets numberOfSOS="1">
      <sos type="1" numberOfVar="2"><var idx="0"/><var idx="2"/></sos>
      </specialOrderedSets></instanceData>)");
  EXPECT_EQ(outcome(with_set, {1, 0, 0}), Check::Outcome::verified);
  EXPECT_EQ(outcome(with_set, {1, 0, 1}), Check::Outcome::violated);
  for (const Model& partial : {edited_osil("exp>", "zeta>"), edited_osil("\"D\"", "\"S\""),
                               edited_osil("</instanceData>", "<cones/></instanceData>")}) {
    EXPECT_EQ(outcome(partial, {1, 0, 1}), Check::Outcome::uncheckable);
  }
}

TEST(OsilReader, SaysWhereAndWhyAFileIsBad) {
  EXPECT_EQ(osil_refusal("ub=\"3\"", "ub=\"3,5\""),
            "x.osil:4: at column 59: <var>: ub must be a finite number, not '3,5'");
  EXPECT_THAT(osil_refusal("ub=\"3\"", "up=\"3\""), HasSubstr("did you mean 'ub'"));
  EXPECT_THAT(osil_refusal("Variables=\"3\"", "Variables=\"4000000000\""),
              HasSubstr("there are 3"));
  EXPECT_THAT(osil_refusal("idxTwo=\"2\"", "idxTwo=\"3\""),
              AllOf(HasSubstr("x.osil:13:"), HasSubstr("from 0 to 2, not 3")));
  EXPECT_THAT(osil_refusal("<el>2</el>", "<el>3</el>"), HasSubstr("<colIdx>: 3 is not"));
  EXPECT_THAT(osil_refusal("incr=\"2\"", "incr=\"1\""), HasSubstr("rise from 0 to 4"));
  EXPECT_THAT(osil_refusal("exp>", "divide>"), HasSubstr("it takes 2 operands, not 1"));
  for (std::size_t size = 0; size + 1 < small_osil.size(); ++size) {
    EXPECT_THAT(refusal([&] { parse_osil("x.osil", small_osil.substr(0, size)); }),
                HasSubstr("x.osil:"));
  }
}

TEST(OsilReader, KeepsToItsLimits) {
  EXPECT_EQ(edited_osil(R"(name="c" lb="1" ub="20" constant="10"/><con ub="9")", "mult='2'")
                .constraints.size(),
            2);
  for (const std::string tag : {"<var name=\"x\"", "<con ub=\"9\"", "<el>4"}) {
    const std::size_t end = tag.find_first_of(" >");
    EXPECT_THAT(osil_refusal(tag, tag.substr(0, end) + " mult='2000000000'" + tag.substr(end)),
                HasSubstr("within the limit"));
  }
  const auto nested = [](std::size_t depth) {
    const std::string levels(depth, '.');
    return replaced(levels, ".", "<negate>") + "<number value='1'/>" +
           replaced(levels, ".", "</negate>");
  };
  EXPECT_EQ(objective_at(edited_osil(osil_exponential, nested(deepest_nesting)), {0, 0, 0}), 8);
  EXPECT_THAT(osil_refusal(osil_exponential, nested(deepest_nesting + 1)),
              HasSubstr("nested deeper"));

  const Folder folder;
  std::filesystem::resize_file(folder.write("x.osil", ""), largest_model_text + 1);
  EXPECT_THAT(refusal([&] { read_model(folder / "x.osil"); }), HasSubstr("limit of 2048 MiB"));
}

}  // namespace
}  // namespace tourney::workers::minlp
