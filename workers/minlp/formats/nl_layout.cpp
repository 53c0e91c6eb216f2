#include "workers/minlp/formats/nl_layout.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace tourney::workers::minlp {
namespace {

/// Within a block, variables stand in this order.
enum class NlVariableKind : std::uint8_t { continuous, binary, integer };

/// Notes which functions use a node or a variable.
struct NlUse {
  bool constraints = false;
  bool objective = false;
  std::size_t users = 0;

  void add(const NlUse& user) {
    constraints = constraints || user.constraints;
    objective = objective || user.objective;
    ++users;
  }

  [[nodiscard]] NlLayout::Block block() const {
    if (constraints) return objective ? NlLayout::in_both : NlLayout::in_constraints;
    return objective ? NlLayout::in_objective : NlLayout::in_neither;
  }
};

template <class Key>
std::vector<std::uint32_t> indices_sorted_by(std::size_t count, const Key& key) {
  std::vector<std::uint32_t> indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  std::ranges::stable_sort(indices, {}, key);
  return indices;
}

}  // namespace

NlLayout::NlLayout(const Model& model)
    : varies(model.graph.size()), column(model.variables.size()) {
  const ExpressionGraph& graph = model.graph;
  for (NodeId id = 0; id < graph.size(); ++id) {
    varies[id] =
        graph.node(id).op == Operator::variable ||
        std::ranges::any_of(graph.operands(id), [&](NodeId each) -> bool { return varies[each]; });
  }
  std::vector<NlUse> nodes(graph.size());
  std::vector<NlUse> uses(model.variables.size());
  for (const Constraint& constraint : model.constraints) {
    if (const auto root = constraint.body.expression) nodes[*root].add({.constraints = true});
  }
  if (const auto root = model.objective.expression) nodes[*root].add({.objective = true});
  for (NodeId id = graph.size(); id-- > 0;) {
    if (nodes[id].users == 0 || !varies[id]) continue;
    for (const NodeId operand : graph.operands(id)) nodes[operand].add(nodes[id]);
    if (graph.node(id).op == Operator::variable) {
      uses[graph.node(id).index].add(nodes[id]);
    } else if (nodes[id].users > 1) {
      shared.push_back(id);
      ++shared_counts[nodes[id].block()];
    }
  }
  std::ranges::sort(shared, {}, [&](NodeId id) { return std::pair(nodes[id].block(), id); });

  const auto rank = [&](std::uint32_t index) {
    const Variable& variable = model.variables[index];
    const bool binary = variable.lower == 0 && variable.upper == 1;
    return std::pair(uses[index].block(), !variable.integer ? NlVariableKind::continuous
                                          : binary          ? NlVariableKind::binary
                                                            : NlVariableKind::integer);
  };
  variables = indices_sorted_by(model.variables.size(), rank);
  for (std::uint32_t position = 0; position < variables.size(); ++position) {
    column[variables[position]] = position;
    const auto [block, kind] = rank(variables[position]);
    ++blocks[block].all;
    if (kind == NlVariableKind::binary) ++blocks[block].binary;
    if (kind != NlVariableKind::continuous) ++blocks[block].discrete;
  }
  constraints = indices_sorted_by(model.constraints.size(), [&](std::uint32_t index) {
    return !nonlinear(model.constraints[index].body);
  });
}

}  // namespace tourney::workers::minlp
