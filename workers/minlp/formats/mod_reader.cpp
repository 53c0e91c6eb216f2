#include "workers/minlp/formats/mod_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "base/text/input_error.hpp"
#include "workers/minlp/formats/input_limits.hpp"
#include "workers/minlp/formats/mod_expression.hpp"
#include "workers/minlp/formats/mod_parameters.hpp"
#include "workers/minlp/formats/sos_suffixes.hpp"
#include "workers/minlp/model/linear_parts.hpp"

// The reader takes one statement at a time, and builds each function as a single expression. At the
// end it separates the linear terms, so that the model is like one from an .nl or an OSiL file.

namespace tourney::workers::minlp {
namespace {

class ModReader {
 public:
  ModReader(const std::filesystem::path& file, std::string_view text) : lexer_(file, text) {}

  Model read() {
    while (lexer_.peek().kind != ModToken::Kind::end && read_statement()) {
    }
    if (model_.variables.empty()) lexer_.fail(lexer_.peek(), "the model declares no variable");
    model_.ordered_sets = sets_from_suffixes(sosno_, std::move(ref_));
    separate_linear_parts(model_);
    for (NodeId id = 0; id < model_.graph.size(); ++id) {
      if (model_.graph.node(id).op == Operator::whole_quotient) model_.has_rounding = true;
    }
    return std::move(model_);
  }

 private:
  /// Reads one statement, and returns false if it ends the model.
  bool read_statement() {
    static const std::set<std::string_view> harmless{"solve", "option", "options", "display",
                                                     "print", "printf", "expand",  "show",
                                                     "write", "suffix"};
    const ModToken word = lexer_.take();
    if (word.text == ";") return true;
    if (harmless.contains(word.text)) {
      skip_command(word);
      return true;
    }
    if (lexer_.accept(";")) return read_bare_command(word);
    if (solved_) lexer_.fail(word, "only commands that print may follow 'solve'");
    if (word.text == "var") {
      read_variable();
    } else if (word.text == "param") {
      read_parameter();
    } else if (word.text == "minimize" || word.text == "maximize") {
      read_objective(word.text == "minimize" ? Sense::minimise : Sense::maximise);
    } else if (word.text == "let") {
      read_let();
    } else if (word.text == "subject" || word.text == "subj" || word.text == "s.t.") {
      if (word.text != "s.t.") lexer_.expect("to");
      read_constraint(lexer_.name("the constraint's name"));
    } else if (word.kind == ModToken::Kind::name && lexer_.peek().text == ":") {
      read_constraint(word);
    } else {
      lexer_.fail_expecting(
          lexer_.peek().text == "{" ? lexer_.peek() : word,
          "var, param, minimize, maximize, subject to, or a constraint's name and ':'");
    }
    if (!lexer_.accept(";")) lexer_.fail_expecting(lexer_.peek(), "an operator or ';'");
    return true;
  }

  bool read_bare_command(const ModToken& word) {
    if (ends_mod_text(word)) return false;
    if (word.text == "model" || word.text == "data") {
      in_data_ = word.text == "data";
      return true;
    }
    if (word.text == "reset" && names_.empty()) return true;
    lexer_.fail_expecting(word, "a declaration");
  }

  /// Where its ';' is forgotten, a command must not swallow the declaration after it.
  void skip_command(const ModToken& command) {
    solved_ = solved_ || command.text == "solve";
    if (command.text == "solve" && lexer_.peek().text != ";")
      lexer_.fail_expecting(lexer_.peek(), "';'");
    int braces = 0;
    for (ModToken last; !lexer_.accept(";");) {
      const ModToken token = lexer_.take();
      if (token.kind == ModToken::Kind::end) lexer_.fail_expecting(token, "';'");
      braces += token.text == "{" ? 1 : token.text == "}" ? -1 : 0;
      const bool declares = token.text == ":" && braces == 0 && last.kind == ModToken::Kind::name;
      if (declares || token.text == "var" || token.text == "param" || token.text == ":=") {
        lexer_.fail(command, fmt::format("'{}' lacks its ';'", command.text));
      }
      if (last.text == "relax_integrality" && token.text != "0" && !solved_) {
        lexer_.fail(last, "this option changes the problem; remove 'integer' and 'binary' instead");
      }
      last = token;
    }
  }

  /// Call it after the declaration's expressions, which must not use the name.
  void declare(const ModToken& name, const ModName& meaning) {
    if (!names_.emplace(name.text, meaning).second) {
      lexer_.fail(name, fmt::format("{} is declared twice", excerpt(name.text)));
    }
    if (std::max(model_.variables.size(), model_.constraints.size()) > max_declarations) {
      lexer_.fail(name, fmt::format("more variables or constraints than the limit of {}",
                                    max_declarations));
    }
  }

  NodeId expression() { return read_mod_expression(lexer_, names_, model_.graph); }

  [[nodiscard]] bool is_number(NodeId id) const {
    return model_.graph.node(id).op == Operator::constant;
  }

  /// Returns the value of a node that must be a number. `open` is the one infinity allowed, if any.
  [[nodiscard]] double value_of(NodeId id, const ModToken& where, double open = 0) const {
    if (!is_number(id)) lexer_.fail(where, "this must be a number, with no variable in it");
    const double value = model_.graph.node(id).value;
    if (std::isinf(value) && value != open) lexer_.fail(where, "this cannot be infinite");
    return value;
  }

  double constant(double open = 0) {
    const ModToken start = lexer_.peek();
    return value_of(expression(), start, open);
  }

  [[nodiscard]] bool is_infinite(NodeId id) const {
    return is_number(id) && std::isinf(model_.graph.node(id).value);
  }

  [[nodiscard]] NodeId finite(NodeId id, const ModToken& where) const {
    if (is_infinite(id)) lexer_.fail(where, "Infinity can only be a bound");
    return id;
  }

  void skip_alias() {
    if (lexer_.peek().kind == ModToken::Kind::string) lexer_.take();
  }

  /// Returns what a name stands for, with no member set if it has not been declared.
  [[nodiscard]] ModName meaning_of(const ModToken& name) const {
    const auto found = names_.find(name.text);
    return found == names_.end() ? ModName{} : found->second;
  }

  void read_parameter() {
    const ModToken name = lexer_.name("the parameter's name");
    if (in_data_ && meaning_of(name).parameter) return parameters_.read_data(name);
    skip_alias();
    declare(name, parameters_.read_declaration(name));
  }

  void read_variable() {
    const ModToken name = lexer_.name("the variable's name");
    if (const auto declared = in_data_ ? meaning_of(name).variable : std::nullopt) {
      lexer_.accept(":=");
      model_.variables[*declared].start = constant();
      return;
    }
    skip_alias();
    if (lexer_.accept("=")) return declare(name, {std::nullopt, finite(expression(), name)});
    Variable variable;
    bool binary = false;
    while (lexer_.peek().text != ";") {
      const ModToken word = lexer_.take();
      if (word.text == ">=") {
        variable.lower = std::max(variable.lower, constant(-infinity));
      } else if (word.text == "<=") {
        variable.upper = std::min(variable.upper, constant(infinity));
      } else if (word.text == ":=" || word.text == "default") {
        variable.start = constant();
      } else if (word.text == "integer" || word.text == "binary") {
        variable.integer = true;
        binary = binary || word.text == "binary";
      } else if (word.text != ",") {
        lexer_.fail_expecting(word, "'>=', '<=', ':=', integer, binary or ';'");
      }
    }
    variable.declared_general = variable.integer && !binary;
    if (binary) {
      variable.lower = std::max(variable.lower, 0.0);
      variable.upper = std::min(variable.upper, 1.0);
    }
    model_.variables.push_back(variable);
    model_.variable_names.emplace_back(name.text);
    declare(name, {static_cast<std::uint32_t>(model_.variables.size() - 1), std::nullopt});
  }

  void read_objective(Sense sense) {
    const ModToken name = lexer_.name("the objective's name");
    skip_alias();
    if (!lexer_.accept(":")) lexer_.fail_expecting(lexer_.peek(), "':' after the objective's name");
    const NodeId objective = finite(expression(), name);
    declare(name, {});
    if (model_.objective.expression) return;
    model_.objective.expression = objective;
    model_.sense = sense;
  }

  /// Returns the constraint `left` <= `right`, or with `equal` the equation.
  Constraint compare(NodeId left, NodeId right, bool equal, const ModToken& where) {
    if (is_number(right) && !is_infinite(left)) {
      const double upper = value_of(right, where, equal ? 0 : infinity);
      return {{{}, left}, equal ? upper : -infinity, upper};
    }
    if (is_number(left)) {
      const double lower = value_of(left, where, equal ? 0 : -infinity);
      return {{{}, finite(right, where)}, lower, equal ? lower : infinity};
    }
    const NodeId negated = model_.graph.apply(Operator::negation, std::array{right});
    return {{{}, model_.graph.apply(Operator::sum, std::array{left, negated})},
            equal ? 0 : -infinity,
            0};
  }

  void read_constraint(const ModToken& name) {
    skip_alias();
    if (!lexer_.accept(":"))
      lexer_.fail_expecting(lexer_.peek(), "':' after the constraint's name");
    NodeId first = expression();
    const ModToken relation = lexer_.take();
    const bool equal = relation.text == "=" || relation.text == "==";
    if (!equal && relation.text != "<=" && relation.text != ">=") {
      lexer_.fail_expecting(relation, "an operator, '<=', '>=' or '='");
    }
    const NodeId second = expression();
    const bool ranged = !equal && lexer_.accept(relation.text);
    NodeId last = ranged ? expression() : second;
    if (relation.text == ">=") std::swap(first, last);
    if (ranged && !(is_number(first) && is_number(last))) {
      lexer_.fail(relation, "the outer parts of a double inequality must be numbers");
    }
    model_.constraints.push_back(ranged ? Constraint{{{}, finite(second, relation)},
                                                     value_of(first, relation, -infinity),
                                                     value_of(last, relation, infinity)}
                                        : compare(first, last, equal, relation));
    model_.constraint_names.emplace_back(name.text);
    declare(name, {});
  }

  void read_let() {
    const ModToken name = lexer_.name("a variable");
    if (meaning_of(name).parameter) return parameters_.read_assignment(name);
    const auto variable = meaning_of(name).variable;
    if (!variable) lexer_.fail_expecting(name, "a variable that 'var' has declared");
    const ModToken suffix = lexer_.accept(".") ? lexer_.name("a suffix") : ModToken{};
    lexer_.expect(":=");
    const double value = constant();
    if (suffix.text.empty()) {
      model_.variables[*variable].start = value;
    } else if (suffix.text == "sosno" || suffix.text == "ref") {
      (suffix.text == "ref" ? ref_ : sosno_)[*variable] = value;
    } else if (suffix.text != "priority") {
      lexer_.fail_expecting(suffix, "the suffix sosno, ref or priority");
    }
  }

  ModLexer lexer_;
  Model model_;
  ModNames names_;
  ModParameters parameters_{lexer_, names_, model_.graph};
  Suffix sosno_;
  Suffix ref_;
  bool solved_ = false;
  /// After `data;`, a `param` or `var` with a declared name gives it a value.
  bool in_data_ = false;
};

}  // namespace

Model parse_mod(const std::filesystem::path& file, std::string_view text) {
  return ModReader(file, text).read();
}

}  // namespace tourney::workers::minlp
