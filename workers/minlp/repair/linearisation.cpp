#include "workers/minlp/repair/linearisation.hpp"

#include <cmath>
#include <queue>
#include <utility>

#include "workers/minlp/repair/slopes.hpp"

// The slopes come from automatic differentiation in reverse mode. The same pass bounds the rounding
// error to first order: each node adds the magnitude of its value times its adjoint.

namespace tourney::workers::minlp::repair {
namespace {

/// An operand is kept this many times its noise inside its domain, since no miss is forgiven there.
constexpr double domain_margin = 4;

/// Differentiates one function after another in reverse, visiting only each one's own nodes.
class Differentiator {
 public:
  Differentiator(const Model& model, const std::vector<Range>& ranges,
                 const std::vector<double>& point, WorkBudget& budget)
      : graph_(model.graph),
        ranges_(ranges),
        point_(point),
        budget_(budget),
        values_(graph_.evaluate(point)),
        adjoints_(graph_.size()),
        slope_index_(point.size(), no_slope) {
    budget.spend(WorkBudget::visit * static_cast<double>(values_.size() + point.size()));
  }

  Tangent tangent(const Function& function, Range allowed) {
    Tangent tangent;
    long double sum = function.expression ? values_[*function.expression] : 0;
    // A big M times a binary is exact. It is kept apart, so that it hides no other term.
    long double whole = 0;
    for (const Term& term : function.linear) {
      const long double product =
          static_cast<long double>(term.coefficient) * point_[term.variable];
      if (is_exact(term.variable) && is_whole(term.coefficient)) {
        whole += product;
        continue;
      }
      sum += product;
      tangent.size += std::abs(static_cast<double>(product));
      add_slope(tangent, term.variable, term.coefficient);
    }
    budget_.spend(WorkBudget::visit * static_cast<double>(1 + function.linear.size()));
    tangent.value = static_cast<double>(whole + sum);
    tangent.room = {static_cast<double>(allowed.lower - whole - sum),
                    static_cast<double>(allowed.upper - whole - sum)};
    const double nearest = tangent.room.lower > -tangent.room.upper ? allowed.lower : allowed.upper;
    if (!is_whole(nearest)) tangent.size += std::abs(nearest);
    if (function.expression) differentiate(*function.expression, tangent);
    for (const Term& slope : tangent.slopes) slope_index_[slope.variable] = no_slope;
    if (!std::isfinite(tangent.value)) return {missing, {}, {}, 0};
    std::erase_if(tangent.slopes, [](const Term& slope) {
      return slope.coefficient == 0 || !std::isfinite(slope.coefficient);
    });
    return tangent;
  }

 private:
  static constexpr std::size_t no_slope = std::numeric_limits<std::size_t>::max();

  struct Adjoint {
    double slope = 0;
    /// This leaves out the paths through an infinite slope, which would excuse any violation.
    double finite_slope = 0;
    bool waiting = false;
  };

  [[nodiscard]] bool is_exact(std::uint32_t variable) const {
    return ranges_[variable].fixed() && is_whole(point_[variable]);
  }

  void add_slope(Tangent& tangent, std::uint32_t variable, double slope) {
    if (ranges_[variable].fixed()) return;
    if (slope_index_[variable] == no_slope) {
      slope_index_[variable] = tangent.slopes.size();
      tangent.slopes.push_back({variable, 0});
    }
    tangent.slopes[slope_index_[variable]].coefficient += slope;
  }

  void differentiate(NodeId root, Tangent& tangent) {
    adjoints_[root] = {1, 1, true};
    waiting_.push(root);
    while (!waiting_.empty()) {
      const NodeId id = waiting_.top();
      waiting_.pop();
      const Adjoint adjoint = std::exchange(adjoints_[id], {});
      const Node& node = graph_.node(id);
      const bool exact = node.op == Operator::variable
                             ? is_exact(node.index)
                             : node.op == Operator::constant && is_whole(node.value);
      const double term = std::abs(adjoint.finite_slope * values_[id]);
      if (!exact && std::isfinite(term)) tangent.size += term;
      if (node.op == Operator::variable) add_slope(tangent, node.index, adjoint.slope);
      pass_to_operands(id, adjoint);
    }
  }

  void pass_to_operands(NodeId id, const Adjoint& adjoint) {
    const std::span<const NodeId> operands = graph_.operands(id);
    budget_.spend(WorkBudget::visit * static_cast<double>(operands.size()));
    arguments_.clear();
    for (const NodeId operand : operands) arguments_.push_back(values_[operand]);
    const Operator op = graph_.node(id).op;
    for (std::size_t position = 0; position < operands.size(); ++position) {
      double slope = slope_of(op, arguments_, position, values_[id]);
      const bool finite = std::isfinite(slope);
      if (!finite) slope = chord_slope(op, arguments_, position, values_[id]);
      if (slope == 0) continue;
      Adjoint& below = adjoints_[operands[position]];
      below.slope += adjoint.slope * slope;
      if (finite) below.finite_slope += adjoint.finite_slope * slope;
      if (!std::exchange(below.waiting, true)) waiting_.push(operands[position]);
    }
  }

  const ExpressionGraph& graph_;
  const std::vector<Range>& ranges_;
  const std::vector<double>& point_;
  WorkBudget& budget_;
  std::vector<double> values_;
  std::vector<Adjoint> adjoints_;
  /// Each entry says where a variable is among the slopes of the current function.
  std::vector<std::size_t> slope_index_;
  /// Users come after their operands, so the last node has its whole adjoint.
  std::priority_queue<NodeId> waiting_;
  std::vector<double> arguments_;
};

}  // namespace

Linearisation linearise(const Model& model, const std::vector<Range>& ranges,
                        const std::vector<Domain>& domains, const std::vector<double>& point,
                        WorkBudget& budget) {
  Differentiator differentiator(model, ranges, point, budget);
  Linearisation near;
  near.objective = differentiator.tangent(model.objective, {});
  near.defined = std::isfinite(near.objective.value);
  for (const Constraint& constraint : model.constraints) {
    near.rows.push_back(
        differentiator.tangent(constraint.body, {constraint.lower, constraint.upper}));
    near.defined = near.defined && std::isfinite(near.rows.back().value);
  }
  for (const Domain& domain : domains) {
    Tangent row = differentiator.tangent({{}, domain.operand}, domain.range);
    const double margin = domain_margin * row.noise();
    const bool inside = row.violation() == 0;
    row.room = {row.room.lower + margin, row.room.upper - margin};
    if (inside) row.room = {std::min(row.room.lower, 0.0), std::max(row.room.upper, 0.0)};
    near.rows.push_back(std::move(row));
  }
  return near;
}

}  // namespace tourney::workers::minlp::repair
