#include "workers/minlp/formats/mod_parameters.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <map>
#include <vector>

#include "base/text/input_error.hpp"
#include "base/values/units.hpp"

namespace tourney::workers::minlp {
namespace {

const std::map<std::string_view, Operator> parameter_relations{
    {"<", Operator::less},           {"<=", Operator::less_equal}, {"==", Operator::equal},
    {">=", Operator::greater_equal}, {">", Operator::greater},     {"<>", Operator::unequal},
    {"!=", Operator::unequal}};

/// Holds what a declaration demands of its parameter's value, such as `> 0` or `integer`.
struct ParameterCondition {
  ModToken word;
  double limit = 0;

  [[nodiscard]] bool holds_for(double value) const {
    if (word.text == "integer") return value == std::floor(value);
    if (word.text == "binary") return value == 0 || value == 1;
    return apply_operator(parameter_relations.at(word.text), std::array{value, limit}) != 0;
  }
};

/// Reads the rest of a statement of the form `:= -2.5`, in which a data statement may leave out
/// the `:=`. It gives nothing if the statement has another form, and never takes the ';'.
std::optional<double> read_given_number(ModLexer& lexer) {
  lexer.accept(":=");
  const double sign = lexer.accept("-") ? -1 : 1;
  lexer.accept("+");
  std::optional<double> size;
  if (lexer.accept("Infinity")) {
    size = infinity;
  } else if (lexer.peek().kind == ModToken::Kind::number) {
    size = lexer.number(lexer.take());
  }
  if (!size || lexer.peek().text != ";") return std::nullopt;
  return sign * *size;
}

/// Returns the last number that the statements after the current one give to each name.
std::unordered_map<std::string_view, double> numbers_given_ahead(ModLexer lexer) {
  std::unordered_map<std::string_view, double> numbers;
  while (lexer.peek().kind != ModToken::Kind::end) {
    if (lexer.take().text != ";") continue;
    if (ends_mod_text(lexer.peek())) break;
    if (!lexer.accept("param") && !lexer.accept("let")) continue;
    const std::string_view name = lexer.take().text;
    if (const auto number = read_given_number(lexer)) numbers[name] = *number;
  }
  return numbers;
}

}  // namespace

ModName ModParameters::read_declaration(const ModToken& name) {
  std::optional<double> value;
  std::vector<ParameterCondition> conditions;
  while (lexer_.peek().text != ";") {
    const ModToken word = lexer_.take();
    if (word.text == ":=" || word.text == "=" || word.text == "default") {
      if (value) lexer_.fail(word, fmt::format("{} is given two values", excerpt(name.text)));
      value = read_value();
      if (word.text != "default") defined_.insert(name.text);
    } else if (parameter_relations.contains(word.text)) {
      conditions.push_back({word, read_value()});
    } else if (word.text == "integer" || word.text == "binary") {
      conditions.push_back({word});
    } else if (word.text != ",") {
      lexer_.fail_expecting(word, "':=', default, a comparison, integer, binary or ';'");
    }
  }
  if (!defined_.contains(name.text)) {
    if (const auto later = value_given_later(name.text)) value = later;
  }
  if (!value) return {.parameter = true};
  for (const ParameterCondition& condition : conditions) {
    if (condition.holds_for(*value)) continue;
    lexer_.fail(condition.word,
                fmt::format("{} is {}, which breaks its condition {}", excerpt(name.text), *value,
                            excerpt(condition.word.text)));
  }
  return {.definition = graph_.constant(*value), .parameter = true};
}

void ModParameters::read_data(const ModToken& name) {
  if (!with_data_.insert(name.text).second) {
    lexer_.fail(name, fmt::format("the data give {} twice", excerpt(name.text)));
  }
  read_assignment(name);
}

void ModParameters::read_assignment(const ModToken& name) {
  if (defined_.contains(name.text)) {
    lexer_.fail(name, fmt::format("{} has its value from its declaration; write 'default' there "
                                  "to allow another",
                                  excerpt(name.text)));
  }
  if (!read_given_number(lexer_)) {
    lexer_.fail(name, fmt::format("expected one number and ';' for {}; a formula belongs in its "
                                  "declaration",
                                  excerpt(name.text)));
  }
}

double ModParameters::read_value() {
  const ModToken start = lexer_.peek();
  const Node node = graph_.node(read_mod_expression(lexer_, names_, graph_));
  if (node.op != Operator::constant) lexer_.fail(start, "a parameter cannot depend on a variable");
  return node.value;
}

std::optional<double> ModParameters::value_given_later(std::string_view name) {
  if (!later_values_) later_values_ = numbers_given_ahead(lexer_);
  const auto found = later_values_->find(name);
  return found == later_values_->end() ? std::nullopt : std::optional(found->second);
}

}  // namespace tourney::workers::minlp
