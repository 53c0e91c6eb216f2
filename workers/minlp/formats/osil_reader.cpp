#include "workers/minlp/formats/osil_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/text/input_error.hpp"
#include "base/text/words.hpp"
#include "workers/minlp/formats/input_limits.hpp"
#include "workers/minlp/formats/osil_document.hpp"
#include "workers/minlp/formats/osil_expression.hpp"
#include "workers/minlp/model/linear_parts.hpp"

// OSiL spreads each function over several sections: a sparse matrix, quadratic terms and expression
// trees. The reader gathers each function's parts and sums them at the end. A section that it does
// not know makes the model `unexpressed`, and is never ignored.

namespace tourney::workers::minlp {
namespace {

class OsilReader {
 public:
  OsilReader(const std::filesystem::path& file, std::string_view text)
      : document_(file, text),
        declaration_limit_(std::min(max_declarations, max_repeated_declarations(text.size()))) {}

  Model read() {
    const pugi::xml_node root = document_.root();
    if (local_name(root) != "osil") document_.fail(root, "not an OSiL file, which starts <osil>");
    Parts parts = parts_of(root);
    Parts sections = parts_of(take_required(parts, "instanceData", root));
    read_variables(take_required(sections, "variables", root));
    read_constraints(take(sections, "constraints"));
    addends_.resize(model_.constraints.size() + 1);
    read_objectives(take(sections, "objectives"));
    read_matrix(take(sections, "linearConstraintCoefficients"));
    read_quadratic_terms(take(sections, "quadraticCoefficients"));
    read_expressions(take(sections, "nonlinearExpressions"));
    read_ordered_sets(take(sections, "specialOrderedSets"));
    if (!sections.empty()) {
      model_.unexpressed =
          fmt::format("the section <{}>", sections.begin()->first.substr(0, max_shown_name));
    }
    take(parts, "instanceHeader");
    if (!parts.empty()) document_.fail(parts.begin()->second, "it belongs in <instanceData>");
    for (std::size_t row = 0; row < model_.constraints.size(); ++row) {
      complete(model_.constraints[row].body, addends_[row]);
    }
    complete(model_.objective, addends_.back());
    return std::move(model_);
  }

 private:
  using Parts = std::map<std::string_view, pugi::xml_node>;

  [[nodiscard]] Parts parts_of(pugi::xml_node parent) const {
    Parts parts;
    for (const pugi::xml_node part : parent) {
      if (part.type() != pugi::node_element) document_.fail(part, "expected an element here");
      if (!parts.emplace(local_name(part), part).second) document_.fail(part, "it appears twice");
    }
    return parts;
  }

  /// An absent part is a null node, which has no children or attributes.
  static pugi::xml_node take(Parts& parts, std::string_view name) {
    const auto entry = parts.extract(name);
    return entry ? entry.mapped() : pugi::xml_node();
  }

  pugi::xml_node take_required(Parts& parts, std::string_view name, pugi::xml_node parent) const {
    const pugi::xml_node part = take(parts, name);
    if (!part) document_.fail(parent, fmt::format("it has no <{}>", name));
    return part;
  }

  /// Repeated elements share one name, so they get none, as if the file had left it out.
  static void add_names(std::vector<std::string>& names, pugi::xml_node element, char letter,
                        std::size_t count) {
    const std::string_view name = count == 1 ? element.attribute("name").value() : "";
    for (; count > 0; --count) {
      names.push_back(name.empty() ? fmt::format("{}[{}]", letter, names.size())
                                   : std::string(name));
    }
  }

  Variable read_variable(pugi::xml_node element) {
    document_.expect(element, "var", {"name", "type", "lb", "ub", "init", "initString", "mult"});
    const std::string_view type = trim(element.attribute("type").as_string("C"));
    if (type.size() != 1 || type.find_first_of("CBIDJS") != 0) {
      document_.fail(element,
                     fmt::format("type must be C, B, I, D, J or S, not {}", excerpt(type)));
    }
    if (type == "S") model_.unexpressed = "string variables";
    Variable variable;
    variable.lower = document_.bound(element, "lb", 0, -infinity);
    variable.upper = document_.bound(element, "ub", infinity, infinity);
    variable.start = document_.number(element, "init", missing);
    variable.declared_general = type == "I" || type == "J";
    variable.integer = variable.declared_general || type == "B";
    variable.semicontinuous =
        (type == "D" || type == "J") && (variable.lower > 0 || variable.upper < 0);
    if (type == "B") {
      variable.lower = std::max(variable.lower, 0.0);
      variable.upper = std::min(variable.upper, 1.0);
    }
    return variable;
  }

  void read_variables(pugi::xml_node section) {
    std::vector<Variable>& variables = model_.variables;
    for (const pugi::xml_node element : section) {
      const Variable variable = read_variable(element);
      const std::size_t count = document_.repeats(element, declaration_limit_ - variables.size());
      variables.insert(variables.end(), count, variable);
      add_names(model_.variable_names, element, 'x', count);
    }
    document_.check_count(section, "numberOfVariables", variables.size());
    if (variables.empty()) document_.fail(section, "there are none");
  }

  void read_constraints(pugi::xml_node section) {
    std::vector<Constraint>& constraints = model_.constraints;
    for (const pugi::xml_node element : section) {
      document_.expect(element, "con", {"name", "lb", "ub", "constant", "mult"});
      const double constant = document_.number(element, "constant", 0);
      const Constraint constraint{{},
                                  document_.bound(element, "lb", -infinity, -infinity) - constant,
                                  document_.bound(element, "ub", infinity, infinity) - constant};
      const std::size_t count = document_.repeats(element, declaration_limit_ - constraints.size());
      constraints.insert(constraints.end(), count, constraint);
      add_names(model_.constraint_names, element, 'c', count);
    }
    document_.check_count(section, "numberOfConstraints", constraints.size());
  }

  void read_objectives(pugi::xml_node section) {
    for (const pugi::xml_node element : section) {
      document_.expect(element, "obj",
                       {"name", "maxOrMin", "constant", "weight", "numberOfObjCoef"});
      if (objectives_++ == 0) read_objective(element);
    }
    document_.check_count(section, "numberOfObjectives", objectives_);
  }

  void read_objective(pugi::xml_node element) {
    const std::string_view sense = trim(element.attribute("maxOrMin").as_string("min"));
    if (sense != "min" && sense != "max") {
      document_.fail(element, fmt::format("maxOrMin must be min or max, not {}", excerpt(sense)));
    }
    model_.sense = sense == "max" ? Sense::maximise : Sense::minimise;
    for (const pugi::xml_node term : element) {
      document_.expect(term, "coef", {"idx", "name"});
      model_.objective.linear.push_back({variable_index(term), document_.content(term)});
    }
    document_.check_count(element, "numberOfObjCoef", model_.objective.linear.size());
    if (const double constant = document_.number(element, "constant", 0); constant != 0) {
      addends_.back().push_back(model_.graph.constant(constant));
    }
  }

  [[nodiscard]] std::uint32_t variable_index(pugi::xml_node element) const {
    return static_cast<std::uint32_t>(document_.whole(element, "idx", 0, model_.variables.size()));
  }

  [[nodiscard]] std::vector<double> read_vector(pugi::xml_node vector, std::size_t limit) const {
    std::vector<double> values;
    for (const pugi::xml_node element : vector) {
      document_.expect(element, "el", {"mult", "incr"});
      const double first = document_.content(element);
      const double step = document_.number(element, "incr", 0);
      const std::size_t count = document_.repeats(element, limit - values.size());
      for (std::size_t index = 0; index < count; ++index) {
        values.push_back(first + static_cast<double>(index) * step);
      }
      if (!std::isfinite(values.back())) document_.fail(element, "its values overflow");
    }
    return values;
  }

  void require_indices(pugi::xml_node vector, const std::vector<double>& values,
                       std::size_t end) const {
    for (const double value : values) {
      if (value >= 0 && value < static_cast<double>(end) && value == std::floor(value)) continue;
      document_.fail(vector,
                     fmt::format("{} is not a whole number from 0 and below {}", value, end));
    }
  }

  void read_matrix(pugi::xml_node section) {
    if (!section.first_child()) return document_.check_count(section, "numberOfValues", 0);
    Parts parts = parts_of(section);
    const bool by_rows = parts.contains("colIdx");
    const pugi::xml_node start_list = take_required(parts, "start", section);
    const pugi::xml_node index_list = take(parts, by_rows ? "colIdx" : "rowIdx");
    const std::size_t limit = max_matrix_entries(document_.bytes());
    const std::vector<double> values = read_vector(take(parts, "value"), limit);
    const std::vector<double> indices = read_vector(index_list, limit);
    const std::vector<double> starts = read_vector(start_list, limit);
    if (!parts.empty()) document_.fail(parts.begin()->second, "it has no place in the matrix");
    document_.check_count(section, "numberOfValues", values.size());
    if (indices.size() != values.size()) {
      document_.fail(section,
                     fmt::format("it has {} indices for {} values", indices.size(), values.size()));
    }
    if (values.empty()) return;
    const std::size_t rows = model_.constraints.size();
    const std::size_t columns = model_.variables.size();
    const std::size_t lines = by_rows ? rows : columns;
    require_indices(index_list, indices, by_rows ? columns : rows);
    require_indices(start_list, starts, values.size() + 1);
    if (starts.size() != lines + 1 || starts.front() != 0 || !std::ranges::is_sorted(starts) ||
        starts.back() != static_cast<double>(values.size())) {
      document_.fail(start_list, fmt::format("it must have {} entries that rise from 0 to {}",
                                             lines + 1, values.size()));
    }
    std::uint32_t line = 0;
    for (std::size_t entry = 0; entry < values.size(); ++entry) {
      while (starts[line + 1] <= static_cast<double>(entry)) ++line;
      const auto across = static_cast<std::uint32_t>(indices[entry]);
      model_.constraints[by_rows ? line : across].body.linear.push_back(
          {by_rows ? across : line, values[entry]});
    }
  }

  /// Returns the parts of the function that an element's `idx` names: constraints count from 0, and
  /// objectives from -1 down. Returns null for any objective but the first.
  std::vector<NodeId>* addends_for(pugi::xml_node element) {
    const std::int64_t row = document_.whole(
        element, "idx", -static_cast<std::int64_t>(objectives_), model_.constraints.size());
    if (row < -1) return nullptr;
    return row == -1 ? &addends_.back() : &addends_[row];
  }

  void read_quadratic_terms(pugi::xml_node section) {
    std::size_t count = 0;
    for (const pugi::xml_node term : section) {
      document_.expect(term, "qTerm", {"idx", "idxOne", "idxTwo", "coef"});
      if (term.first_child()) document_.fail(term, "its coefficient must be the attribute coef");
      if (auto* const addends = addends_for(term)) {
        addends->push_back(read_osil_quadratic_term(document_, term, model_));
      }
      ++count;
    }
    document_.check_count(section, "numberOfQuadraticTerms", count);
  }

  void read_expressions(pugi::xml_node section) {
    std::size_t count = 0;
    for (const pugi::xml_node element : section) {
      document_.expect(element, "nl", {"idx", "shape"});
      const pugi::xml_node top = element.first_child();
      if (!top || top.next_sibling()) document_.fail(element, "it must hold one expression");
      if (auto* const addends = addends_for(element)) {
        addends->push_back(read_osil_expression(document_, top, model_));
      }
      ++count;
    }
    document_.check_count(section, "numberOfNonlinearExpressions", count);
  }

  void read_ordered_sets(pugi::xml_node section) {
    for (const pugi::xml_node element : section) {
      document_.expect(element, "sos", {"type", "numberOfVar", "name"});
      OrderedSet& set = model_.ordered_sets.emplace_back();
      set.order = document_.whole(element, "type", 1, 3, 1);
      std::set<std::uint32_t> seen;
      for (const pugi::xml_node member : element) {
        document_.expect(member, "var", {"idx", "name"});
        set.members.push_back(variable_index(member));
        if (!seen.insert(set.members.back()).second)
          document_.fail(member, "it is in its set twice");
      }
      document_.check_count(element, "numberOfVar", set.members.size());
    }
    document_.check_count(section, "numberOfSOS", model_.ordered_sets.size());
  }

  void complete(Function& function, const std::vector<NodeId>& addends) {
    merge_terms(function.linear);
    if (addends.empty()) return;
    function.expression =
        addends.size() == 1 ? addends.front() : model_.graph.apply(Operator::sum, addends);
  }

  OsilDocument document_;
  std::size_t declaration_limit_;
  Model model_;
  std::size_t objectives_ = 0;
  /// These are the parts of each constraint's expression, and last those of the objective's.
  std::vector<std::vector<NodeId>> addends_;
};

}  // namespace

Model parse_osil(const std::filesystem::path& file, std::string_view text) {
  return OsilReader(file, text).read();
}

}  // namespace tourney::workers::minlp
