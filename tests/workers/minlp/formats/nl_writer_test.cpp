#include "workers/minlp/formats/nl_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/values/random.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/shared_data.hpp"
#include "tests/workers/minlp/formats/ampl_oracle.hpp"
#include "tests/workers/minlp/model_values.hpp"
#include "workers/minlp/formats/mod_reader.hpp"
#include "workers/minlp/formats/model_file.hpp"
#include "workers/minlp/formats/nl_reader.hpp"
#include "workers/minlp/model/verify.hpp"
#include "workers/problem/solve_context.hpp"

namespace tourney::workers::minlp {
namespace {

using namespace tourney::testing;

/// The model is smooth, and has shared nodes, constant parts and every kind of bound and variable.
Model random_smooth_model(Random& random) {
  Model model;
  const auto draw_range = [&](auto& item) {
    if (random.below(4) > 0) item.lower = -static_cast<double>(random.below(2));
    if (random.below(4) > 0) item.upper = static_cast<double>(random.below(3));
  };
  model.variables.resize(1 + random.below(12));
  const auto any_variable = [&] {
    return static_cast<std::uint32_t>(random.below(model.variables.size()));
  };
  for (Variable& variable : model.variables) {
    draw_range(variable);
    variable.integer = random.below(2) == 0;
    if (random.below(2) == 0) variable.start = random.uniform();
  }
  ExpressionGraph& graph = model.graph;
  graph.constant(random.uniform());
  const auto any_node = [&] { return static_cast<NodeId>(random.below(graph.size())); };
  for (int step = 0; step < 6; ++step) graph.variable(any_variable());
  for (int step = 0; step < 10; ++step) {
    constexpr std::array choices{Operator::sin, Operator::negation, Operator::product,
                                 Operator::difference, Operator::sum};
    const std::size_t choice = random.below(choices.size());
    std::vector<NodeId> operands(choice < 4 ? 1 + choice / 2 : random.below(5));
    std::ranges::generate(operands, any_node);
    graph.apply(choices[choice], operands);
  }
  const auto draw_function = [&](Function& function) {
    for (std::size_t terms = random.below(4); terms > 0; --terms) {
      function.linear.push_back({any_variable(), random.uniform()});
    }
    if (random.below(4) > 0) function.expression = any_node();
  };
  model.constraints.resize(random.below(6));
  for (Constraint& constraint : model.constraints) {
    draw_function(constraint.body);
    draw_range(constraint);
  }
  draw_function(model.objective);
  model.sense = random.below(2) == 0 ? Sense::minimise : Sense::maximise;
  return model;
}

/// Checks the written file, as we read it and as AMPL's library does, against the model. Returns
/// the file's model and the point that was tried, in the file's order.
std::pair<Model, std::vector<double>> expect_same_when_written(const Model& model,
                                                               const std::filesystem::path& file) {
  const NlColumns columns = nl_columns(model);
  Model written = read_model(file);
  EXPECT_EQ(written.sense, model.sense);
  EXPECT_EQ(written.ordered_sets.size(), model.ordered_sets.size());
  Random random(1);
  std::vector<double> point;
  std::vector<double> moved(columns.count);
  const auto described = [](const Variable& variable) {
    return fmt::format("{} {} {} {}", variable.lower + 0.0, variable.upper + 0.0, variable.integer,
                       variable.start);
  };
  for (std::size_t index = 0; index < model.variables.size(); ++index) {
    const Variable& variable = model.variables[index];
    EXPECT_EQ(described(written.variables.at(columns.positions[index])), described(variable));
    const double low = std::max(variable.lower, std::min(0.0, variable.upper - 1));
    point.push_back(std::lerp(low, std::min(variable.upper, low + 2), random.uniform()));
    moved[columns.positions[index]] = point.back();
  }
  EXPECT_PRED3(nearly_equal, profile_at(written, moved), profile_at(model, point), 1e-8);
  const AmplReading ampl = read_with_ampl(file, moved);
  const std::vector<double> nodes = written.graph.evaluate(moved);
  for (std::size_t row = 0; row <= written.constraints.size(); ++row) {
    const Function& function =
        row < written.constraints.size() ? written.constraints[row].body : written.objective;
    if (!std::isfinite(ampl.values.at(row))) continue;
    EXPECT_NEAR(function.value(moved, nodes), ampl.values[row],
                1e-8 * std::max(1.0, std::abs(ampl.values[row])));
  }
  return {std::move(written), std::move(moved)};
}

std::vector<double> central_differences(const Model& model, const std::vector<double>& point) {
  std::vector<double> slopes;
  const auto add_gradient = [&](const Function& function) {
    for (std::size_t column = 0; column < point.size(); ++column) {
      const auto shifted = [&](double step) {
        std::vector<double> moved = point;
        moved[column] += step;
        return function.value(moved, model.graph.evaluate(moved));
      };
      slopes.push_back((shifted(1e-6) - shifted(-1e-6)) / 2e-6);
    }
  };
  for (const Constraint& constraint : model.constraints) add_gradient(constraint.body);
  add_gradient(model.objective);
  return slopes;
}

TEST(NlWriter, KeepsEveryPublicModel) {
  NEEDS_SHARED_DATA();
  const Folder folder;
  for (const char* name : {"minlplib/osil", "minlplib/mod", "minlplib/nl-extra"}) {
    for (const auto& file : shared_files(name)) {
      SCOPED_TRACE(file);
      const Model model = read_model(file);
      expect_same_when_written(model, folder.write("x.nl", write_nl(model)));
    }
  }
}

// AMPL's library lays its derivatives out by the header's counts and the k and J segments.
TEST(NlWriter, GivesAmplTheRightDerivativesOfRandomModels) {
  const Folder folder;
  Random random(1);
  for (int round = 0; round < 1'000 && !HasFailure(); ++round) {
    const Model model = random_smooth_model(random);
    const auto file = folder.write("x.nl", write_nl(model));
    SCOPED_TRACE(folder.read("x.nl"));
    const auto [written, point] = expect_same_when_written(model, file);
    EXPECT_PRED3(nearly_equal, derivatives_by_ampl(file, point),
                 central_differences(written, point), 1e-5);
  }
}

TEST(NlWriter, WritesASharedExpressionOnce) {
  std::string text = "var y0;";
  for (int level = 0; level < 200; ++level) {
    text += fmt::format("var y{1} = sin(y{0}) * cos(y{0}) + 1;", level, level + 1);
  }
  const Model model = parse_mod("x.mod", text + "minimize f: y200;");
  const std::string written = write_nl(model);
  EXPECT_LT(written.size(), 2 * text.size());
  EXPECT_EQ(objective_at(parse_nl("x.nl", written), {1}), objective_at(model, {1}));
}

TEST(NlWriter, KeepsThePointsOfSemicontinuousVariablesAndOverlappingSets) {
  Model model = parse_mod("x.mod", "var a >= 2, <= 3; var b >= -3, <= -2; var c; var d;");
  model.variables[0].semicontinuous = model.variables[1].semicontinuous = true;
  model.ordered_sets = {{1, {0, 2}}, {2, {3, 1, 0}}};
  const Model written = parse_nl("x.nl", write_nl(model));
  const NlColumns columns = nl_columns(model);
  ASSERT_EQ(columns.count, 7);
  const auto feasible = [](const Model& which, std::vector<double> point) {
    return verify_point(which, point, {}).outcome == Check::Outcome::verified;
  };
  int feasible_points = 0;
  for (int code = 0; code < 5 * 5 * 2 * 2; ++code) {
    const std::array digits{code % 5, -(code / 5 % 5), code / 25 % 2, code / 50};
    const std::vector<double> point(digits.begin(), digits.end());
    bool extends = false;
    for (int added = 0; added < 5 * 5 * 5; ++added) {
      std::vector<double> full(columns.count, missing);
      for (std::size_t index = 0; index < point.size(); ++index)
        full[columns.positions[index]] = point[index];
      int rest = added;
      for (double& value : full) {
        if (std::isnan(value)) value = std::exchange(rest, rest / 5) % 5;
      }
      extends = extends || feasible(written, full);
    }
    EXPECT_EQ(extends, feasible(model, point)) << code;
    feasible_points += extends ? 1 : 0;
  }
  EXPECT_EQ(feasible_points, 18);
}

TEST(NlWriter, DeclinesWhatTheFormatCannotSay) {
  const Model plain = parse_mod("x.mod", "var x >= 1;");
  Model model = plain;
  model.variables[0].semicontinuous = true;
  EXPECT_THROW(write_nl(model), Unsupported);
  model = plain;
  model.objective.expression =
      model.graph.apply(Operator::erf, std::array{model.graph.variable(0)});
  EXPECT_THROW(write_nl(model), Unsupported);
  model = plain;
  model.unexpressed = "cones";
  EXPECT_THROW(write_nl(model), Unsupported);
}

}  // namespace
}  // namespace tourney::workers::minlp
