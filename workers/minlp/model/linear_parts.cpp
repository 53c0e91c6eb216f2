#include "workers/minlp/model/linear_parts.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

// The separation takes two passes over the graph. From the roots down, each node learns whether it
// is simply added to one function, and with what weight. From the leaves up, such variables become
// terms, such constants move out, and the rest is copied to a new graph.

namespace tourney::workers::minlp {
namespace {

class LinearSeparation {
 public:
  explicit LinearSeparation(Model& model)
      : model_(model), old_(std::exchange(model.graph, {})), roles_(old_.size()) {
    for (Constraint& constraint : model.constraints) functions_.push_back(&constraint.body);
    functions_.push_back(&model.objective);
    constants_.resize(functions_.size());
  }

  void run() {
    for (std::uint32_t owner = 0; owner < functions_.size(); ++owner) {
      if (const auto root = functions_[owner]->expression) use(*root, owner, 1);
    }
    for (NodeId id = old_.size(); id-- > 0;) {
      if (roles_[id].users > 0) hand_down(id);
    }
    for (NodeId id = 0; id < old_.size(); ++id) {
      if (roles_[id].users > 0) roles_[id].rest = rest_of(id);
    }
    for (Function* function : functions_) {
      if (function->expression) function->expression = roles_[*function->expression].rest;
      merge_terms(function->linear);
    }
    place_constants();
  }

 private:
  struct Role {
    std::uint32_t users = 0;
    /// The node is simply added to the function `owner`, `weight` times. If it is not, or if it has
    /// several users, the weight is missing.
    std::uint32_t owner = 0;
    double weight = missing;
    /// This is what is left of the node in the new graph.
    std::optional<NodeId> rest;
  };

  void use(NodeId id, std::uint32_t owner, double weight) {
    Role& role = roles_[id];
    role.owner = owner;
    role.weight = ++role.users == 1 && std::isfinite(weight) ? weight : missing;
  }

  [[nodiscard]] bool is_constant(NodeId id) const { return old_.node(id).op == Operator::constant; }

  /// Returns the weight of the operand at `position`, or `missing` if the node is not linear in it.
  [[nodiscard]] double weight_of(NodeId id, std::size_t position) const {
    const auto operands = old_.operands(id);
    const double weight = roles_[id].weight;
    const auto other = [&] {
      const NodeId factor = operands[1 - position];
      return is_constant(factor) && !is_constant(operands[position]) ? old_.node(factor).value
                                                                     : missing;
    };
    switch (old_.node(id).op) {
      case Operator::sum: return weight;
      case Operator::negation: return -weight;
      case Operator::product: return weight * other();
      case Operator::quotient: return position == 0 ? weight / other() : missing;
      default: return missing;
    }
  }

  void hand_down(NodeId id) {
    const auto operands = old_.operands(id);
    for (std::size_t position = 0; position < operands.size(); ++position) {
      use(operands[position], roles_[id].owner, weight_of(id, position));
    }
  }

  /// Moves a node to its function's linear part, or else copies it and returns the copy.
  std::optional<NodeId> rest_of(NodeId id) {
    const Node& node = old_.node(id);
    const Role& role = roles_[id];
    const bool added = !std::isnan(role.weight);
    if (node.op == Operator::constant) {
      if (!added) return model_.graph.constant(node.value);
      constants_[role.owner] += role.weight * node.value;
      return std::nullopt;
    }
    if (node.op == Operator::variable) {
      if (!added) return model_.graph.variable(node.index);
      functions_[role.owner]->linear.push_back({node.index, role.weight});
      return std::nullopt;
    }
    operands_.clear();
    for (const NodeId operand : old_.operands(id)) {
      if (const auto rest = roles_[operand].rest) operands_.push_back(*rest);
    }
    if (node.op != Operator::sum) {
      if (operands_.size() < node.operand_count) return std::nullopt;
    } else if (added && operands_.size() < 2) {
      return operands_.empty() ? std::nullopt : std::optional(operands_.front());
    }
    return model_.graph.apply(node.op, operands_);
  }

  void place_constants() {
    for (std::size_t index = 0; index < model_.constraints.size(); ++index) {
      model_.constraints[index].lower -= constants_[index];
      model_.constraints[index].upper -= constants_[index];
    }
    if (constants_.back() == 0) return;
    const NodeId constant = model_.graph.constant(constants_.back());
    std::optional<NodeId>& objective = model_.objective.expression;
    objective =
        objective ? model_.graph.apply(Operator::sum, std::array{*objective, constant}) : constant;
  }

  Model& model_;
  ExpressionGraph old_;
  std::vector<Role> roles_;
  std::vector<Function*> functions_;
  std::vector<double> constants_;
  std::vector<NodeId> operands_;
};

/// Drops the nodes that no function uses.
void drop_unused_nodes(Model& model) {
  const ExpressionGraph old = std::exchange(model.graph, {});
  std::vector<NodeId*> roots;
  for (Constraint& constraint : model.constraints) {
    if (constraint.body.expression) roots.push_back(&*constraint.body.expression);
  }
  if (model.objective.expression) roots.push_back(&*model.objective.expression);
  std::vector<bool> used(old.size());
  for (const NodeId* root : roots) used[*root] = true;
  for (NodeId id = old.size(); id-- > 0;) {
    if (!used[id]) continue;
    for (const NodeId operand : old.operands(id)) used[operand] = true;
  }
  std::vector<NodeId> moved(old.size());
  std::vector<NodeId> operands;
  for (NodeId id = 0; id < old.size(); ++id) {
    if (!used[id]) continue;
    const Node& node = old.node(id);
    operands.clear();
    for (const NodeId operand : old.operands(id)) operands.push_back(moved[operand]);
    moved[id] = node.op == Operator::constant   ? model.graph.constant(node.value)
                : node.op == Operator::variable ? model.graph.variable(node.index)
                                                : model.graph.apply(node.op, operands);
  }
  for (NodeId* root : roots) *root = moved[*root];
}

}  // namespace

void merge_terms(std::vector<Term>& terms) {
  if (!std::ranges::is_sorted(terms, {}, &Term::variable)) {
    std::ranges::stable_sort(terms, {}, &Term::variable);
  }
  std::size_t kept = 0;
  for (const Term term : terms) {
    if (kept > 0 && terms[kept - 1].variable == term.variable) {
      terms[kept - 1].coefficient += term.coefficient;
    } else {
      terms[kept++] = term;
    }
  }
  terms.resize(kept);
}

void separate_linear_parts(Model& model) {
  LinearSeparation(model).run();
  drop_unused_nodes(model);
}

}  // namespace tourney::workers::minlp
