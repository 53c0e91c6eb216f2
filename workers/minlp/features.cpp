#include "workers/minlp/features.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "workers/minlp/model/shape.hpp"

namespace tourney::workers::minlp {
namespace {

/// Goes through a model's functions and counts what occurs in them.
class Census {
 public:
  explicit Census(const Model& model)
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
    std::array<std::array<double, 3>, 2>
        counts{};  // Of all and of the nonlinear: any, binary, integer.
    for (std::size_t index = 0; index < model_.variables.size(); ++index) {
      const Variable& variable = model_.variables[index];
      const bool binary = variable.binary() && !variable.declared_general;
      for (std::size_t set = 0; set < (nonlinear_[index] ? 2 : 1); ++set) {
        counts[set][0] += 1;
        if (variable.integer) counts[set][binary ? 1 : 2] += 1;
      }
    }
    const auto constraints = [&](FunctionClass kind) {
      return classes_[static_cast<std::size_t>(kind)];
    };
    return {{"nvars", counts[0][0]},
            {"nbinvars", counts[0][1]},
            {"nintvars", counts[0][2]},
            {"nnlvars", counts[1][0]},
            {"nnlbinvars", counts[1][1]},
            {"nnlintvars", counts[1][2]},
            {"ncons", static_cast<double>(model_.constraints.size())},
            {"nlincons", constraints(FunctionClass::linear)},
            {"nquadcons", constraints(FunctionClass::quadratic)},
            {"npolynomcons", constraints(FunctionClass::polynomial)},
            {"nsignomcons", constraints(FunctionClass::signomial)},
            {"ngennlcons", constraints(FunctionClass::general)},
            {"njacobiannz", jacobian_[anyhow]},
            {"njacobiannlnz", jacobian_[nonlinearly]},
            {"mincoef", smallest_},
            {"maxcoef", largest_}};
  }

 private:
  static constexpr std::size_t anyhow = 0;
  static constexpr std::size_t nonlinearly = 1;
  /// For each way of occurring, the last function in which something did.
  using Seen = std::array<std::size_t, 2>;

  bool first_time(Seen& seen, std::size_t way) const {
    return std::exchange(seen[way], function_) != function_;
  }

  void note_variable(std::uint32_t variable, std::size_t way) {
    for (std::size_t each = anyhow; each <= way; ++each) {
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

  /// Whether the node is a sum of its operands, each times a constant.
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
      if (term.coefficient != 0) note_variable(term.variable, anyhow);
      note_coefficient(term.coefficient);
    }
    if (function.expression) survey(*function.expression);
  }

  void survey(NodeId root) {
    const ExpressionGraph& graph = model_.graph;
    struct Visit {
      NodeId id;
      std::size_t way;
      /// Whether it is simply added to the function, so that a constant here is no coefficient.
      bool addend;
    };
    for (std::vector<Visit> open{{root, anyhow, true}}; !open.empty();) {
      const auto [id, way, addend] = open.back();
      open.pop_back();
      const Node& node = graph.node(id);
      if (node.op == Operator::constant && !addend) note_coefficient(node.value);
      if (node.op == Operator::variable) note_variable(node.index, way);
      if (!first_time(node_seen_[id], way)) continue;
      auto operands = graph.operands(id);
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
  std::array<double, 6> classes_{};
  double smallest_ = missing;
  double largest_ = missing;
};

}  // namespace

std::vector<std::string> feature_names() {
  std::vector<std::string> names;
  for (const auto& feature : Census(Model{}).features()) names.push_back(feature.first);
  return names;
}

std::vector<double> features(const Model& model) {
  std::vector<double> values;
  for (const auto& feature : Census(model).features()) values.push_back(feature.second);
  return values;
}

}  // namespace tourney::workers::minlp
