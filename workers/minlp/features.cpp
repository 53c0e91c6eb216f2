#include "workers/minlp/features.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "workers/minlp/model/shape.hpp"

// The features are MINLPLib's counts of variables, constraints and Jacobian entries. One walk
// through each function notes which variables occur in it, and which of those occur nonlinearly.
// The count of constraints in each class comes from the shapes of their expressions.

namespace tourney::workers::minlp {
namespace {

struct VariableCounts {
  double total = 0;
  double binary = 0;
  double general_integer = 0;

  void add(const Variable& variable) {
    total += 1;
    if (!variable.integer) return;
    (variable.binary() && !variable.declared_general ? binary : general_integer) += 1;
  }
};

/// Goes through a model's functions and counts what occurs in them.
class FeatureCounter {
 public:
  explicit FeatureCounter(const Model& model)
      : model_(model),
        shapes_(shapes(model.graph, model.variables.size())),
        node_seen_(model.graph.size()),
        variable_seen_(model.variables.size()),
        nonlinear_(model.variables.size()) {
    for (const Constraint& constraint : model.constraints) {
      survey(constraint.body);
      ++classes_[static_cast<std::size_t>(class_of(constraint.body))];
    }
    jacobian_ = occurrences_;
    survey(model.objective);
  }

  [[nodiscard]] std::vector<std::pair<std::string, double>> features() const {
    VariableCounts all;
    VariableCounts nonlinear;
    for (std::size_t index = 0; index < model_.variables.size(); ++index) {
      const Variable& variable = model_.variables[index];
      all.add(variable);
      if (nonlinear_[index]) nonlinear.add(variable);
    }
    const auto constraints = [&](FunctionClass kind) {
      return classes_[static_cast<std::size_t>(kind)];
    };
    return {{"nvars", all.total},
            {"nbinvars", all.binary},
            {"nintvars", all.general_integer},
            {"nnlvars", nonlinear.total},
            {"nnlbinvars", nonlinear.binary},
            {"nnlintvars", nonlinear.general_integer},
            {"ncons", static_cast<double>(model_.constraints.size())},
            {"nlincons", constraints(FunctionClass::linear)},
            {"nquadcons", constraints(FunctionClass::quadratic)},
            {"npolynomcons", constraints(FunctionClass::polynomial)},
            {"nsignomcons", constraints(FunctionClass::signomial)},
            {"ngennlcons", constraints(FunctionClass::general)},
            {"njacobiannz", jacobian_[at_all]},
            {"njacobiannlnz", jacobian_[nonlinearly]},
            {"mincoef", smallest_},
            {"maxcoef", largest_}};
  }

 private:
  /// These are the two ways of occurring in a function; the second implies the first.
  static constexpr std::size_t at_all = 0;
  static constexpr std::size_t nonlinearly = 1;
  /// Holds, for each way of occurring, the last function in which a node or a variable did so.
  using Seen = std::array<std::size_t, 2>;

  bool first_time(Seen& seen, std::size_t way) const {
    return std::exchange(seen[way], function_) != function_;
  }

  void note_variable(std::uint32_t variable, std::size_t way) {
    for (std::size_t each = at_all; each <= way; ++each) {
      if (first_time(variable_seen_[variable], each)) occurrences_[each] += 1;
    }
    if (way == nonlinearly) nonlinear_[variable] = true;
  }

  void note_coefficient(double value) {
    if (value == 0) return;
    smallest_ = std::fmin(smallest_, std::abs(value));
    largest_ = std::fmax(largest_, std::abs(value));
  }

  [[nodiscard]] FunctionClass class_of(const Function& function) const {
    const bool has_terms = std::ranges::any_of(
        function.linear, [](const Term& term) { return term.coefficient != 0; });
    return std::max(
        has_terms ? FunctionClass::linear : FunctionClass::constant,
        function.expression ? shapes_[*function.expression].narrowest() : FunctionClass::constant);
  }

  /// Tells whether the node is a sum of its operands, each times a constant.
  [[nodiscard]] bool keeps_linear(NodeId id) const {
    const auto operands = model_.graph.operands(id);
    const auto constant = [&](std::size_t position) {
      return shapes_[operands[position]].constant();
    };
    switch (model_.graph.node(id).op) {
      case Operator::sum:
      case Operator::difference:
      case Operator::negation: return true;
      case Operator::product: return constant(0) || constant(1);
      case Operator::quotient: return constant(1);
      default: return false;
    }
  }

  void survey(const Function& function) {
    ++function_;
    for (const Term& term : function.linear) {
      if (term.coefficient != 0) note_variable(term.variable, at_all);
      note_coefficient(term.coefficient);
    }
    if (function.expression) survey(*function.expression);
  }

  void survey(NodeId root) {
    const ExpressionGraph& graph = model_.graph;
    struct Visit {
      NodeId id;
      std::size_t way;
      /// It is true if the node is simply added to the function; such a constant is no coefficient.
      bool addend;
    };
    for (std::vector<Visit> open{{root, at_all, true}}; !open.empty();) {
      const auto [id, way, addend] = open.back();
      open.pop_back();
      const Node& node = graph.node(id);
      if (node.op == Operator::constant && !addend) note_coefficient(node.value);
      if (node.op == Operator::variable) note_variable(node.index, way);
      if (!first_time(node_seen_[id], way)) continue;
      auto operands = graph.operands(id);
      // The 2 of a square does not count as a coefficient.
      if (node.op == Operator::power && graph.node(operands[1]).op == Operator::constant &&
          graph.node(operands[1]).value == 2) {
        operands = operands.first(1);
      }
      const bool adds = node.op == Operator::sum || node.op == Operator::difference ||
                        node.op == Operator::negation;
      for (const NodeId operand : operands) {
        open.push_back({operand, keeps_linear(id) ? way : nonlinearly, addend && adds});
      }
    }
  }

  const Model& model_;
  std::vector<Shape> shapes_;
  std::size_t function_ = 0;
  std::vector<Seen> node_seen_;
  std::vector<Seen> variable_seen_;
  std::vector<bool> nonlinear_;
  std::array<double, 2> occurrences_{};
  std::array<double, 2> jacobian_{};
  std::array<double, static_cast<std::size_t>(FunctionClass::general) + 1> classes_{};
  double smallest_ = missing;
  double largest_ = missing;
};

}  // namespace

std::vector<std::string> feature_names() {
  std::vector<std::string> names;
  for (const auto& feature : FeatureCounter(Model{}).features()) names.push_back(feature.first);
  return names;
}

std::vector<double> features(const Model& model) {
  std::vector<double> values;
  for (const auto& feature : FeatureCounter(model).features()) values.push_back(feature.second);
  return values;
}

}  // namespace tourney::workers::minlp
