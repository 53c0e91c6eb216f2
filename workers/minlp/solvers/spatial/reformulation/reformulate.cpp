#include "workers/minlp/solvers/spatial/reformulation/reformulate.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <span>

#include "workers/minlp/solvers/spatial/reformulation/algebra.hpp"
#include "workers/minlp/solvers/spatial/reformulation/exact_sum.hpp"
#include "workers/minlp/solvers/spatial/reformulation/implied.hpp"
#include "workers/problem/solve_context.hpp"

// Turns a model into the standard form of factorable programming (McCormick, 1976; Smith and
// Pantelides, 1999), in which each auxiliary variable is one operator applied to earlier variables.
// Linear parts stay affine forms for as long as possible, and functions with no Curve of their own,
// such as max or asin, are written in terms of the others.

namespace tourney::workers::minlp {
namespace {

/// max(a, b) is written as (a + b + |a - b|) / 2. A constant above this, which cancels there, would
/// take the digits of any that is added to it, so its operand gets an auxiliary.
constexpr double max_inline_constant = 1e6;
/// A longer result of min or max gets an auxiliary, or each further operand would copy its terms.
constexpr std::size_t max_inline_terms = 4;

/// Returns each constraint's range without the end that no optimum needs. An equation that only
/// defines a variable of the objective acts as an inequality, since the objective pushes that
/// variable one way.
std::vector<Interval> locked_ranges(const Model& model, const Box& box) {
  std::vector<int> occurrences(model.variables.size());
  for (NodeId id = 0; id < model.graph.size(); ++id) {
    const Node& node = model.graph.node(id);
    // Counting twice rules out a variable that occurs in any expression.
    if (node.op == Operator::variable) occurrences[node.index] += 2;
  }
  for (const Constraint& constraint : model.constraints) {
    for (const Term& term : constraint.body.linear) ++occurrences[term.variable];
  }
  std::vector<double> cost(model.variables.size());
  for (const Term& term : model.objective.linear) {
    cost[term.variable] += sign_of(model.sense) * term.coefficient;
  }
  std::vector<Interval> ranges;
  for (const Constraint& constraint : model.constraints) {
    Interval& range = ranges.emplace_back(Interval{constraint.lower, constraint.upper});
    for (const auto& [variable, coefficient] : constraint.body.linear) {
      const Variable& declared = model.variables[variable];
      const double push = cost[variable] * coefficient;
      if (push == 0 || occurrences[variable] > 1 || declared.integer || box[variable].fixed() ||
          std::isfinite(cost[variable] > 0 ? declared.lower : declared.upper)) {
        continue;
      }
      (push > 0 ? range.upper : range.lower) = push * infinity;
      break;
    }
  }
  return ranges;
}

/// Turns the nodes of a model's graph into affine forms, in one pass and without recursion.
class Translator {
 public:
  Translator(const Model& model, const Box& box, const std::atomic<bool>& stop)
      : model_(model),
        graph_(model.graph),
        box_(box),
        auxiliaries_(model, box, stop),
        algebra_(auxiliaries_),
        forms_(graph_.size()) {}

  Reformulation translate(std::span<const Ordering> orderings) && {
    translate_nodes();
    const std::vector<Interval> locked = locked_ranges(model_, box_);
    for (std::size_t index = 0; index < locked.size(); ++index) {
      const Constraint& constraint = model_.constraints[index];
      ExactSum body = sum_of(constraint.body);
      const Interval leeway{-body.uncertainty(), body.uncertainty()};
      auxiliaries_.restrict(algebra_.simplify(std::move(body).total(auxiliaries_), locked[index]),
                            Interval{constraint.lower, constraint.upper} + leeway,
                            locked[index] + leeway);
    }
    const Affine objective = algebra_.simplify(
        sign_of(model_.sense) * sum_of(model_.objective).total(auxiliaries_), -non_negative);
    add_implied_restrictions(objective, auxiliaries_, algebra_);
    for (const auto& [larger, smaller] : orderings)
      auxiliaries_.restrict(Affine::of(larger) - Affine::of(smaller), non_negative, non_negative,
                            true);
    return std::move(auxiliaries_).finish(objective);
  }

 private:
  void translate_nodes() {
    std::vector<std::uint32_t> users(graph_.size());
    const auto use = [&](const Function& function) {
      if (function.expression) ++users[*function.expression];
    };
    use(model_.objective);
    for (const Constraint& constraint : model_.constraints) use(constraint.body);
    for (NodeId id = graph_.size(); id-- > 0;) {
      if (users[id] == 0) continue;
      for (const NodeId operand : graph_.operands(id)) ++users[operand];
    }
    Point fixed(model_.variables.size(), missing);
    for (Index variable = 0; variable < fixed.size(); ++variable) {
      if (box_[variable].width() == 0) fixed[variable] = box_[variable].lower;
    }
    constants_ = graph_.evaluate(fixed);

    for (NodeId id = 0; id < graph_.size(); ++id) {
      if (users[id] == 0 || is_constant(id) || graph_.node(id).op == Operator::variable) continue;
      if (!is_linear(id)) {
        forms_[id] = translate_operator(id);
      } else if (users[id] > 1) {
        forms_[id] = form_of(id);
      }
      if (users[id] > 1 && forms_[id]->terms.size() > 1) {
        forms_[id] = Affine::of(algebra_.variable(*forms_[id]));
      }
    }
  }

  [[nodiscard]] bool is_constant(NodeId id) const { return !std::isnan(constants_[id]); }

  [[nodiscard]] bool is_linear(NodeId id) const {
    const auto operands = graph_.operands(id);
    switch (graph_.node(id).op) {
      case Operator::sum:
      case Operator::difference:
      case Operator::negation: return true;
      case Operator::product: return is_constant(operands[0]) || is_constant(operands[1]);
      case Operator::quotient: return is_constant(operands[1]);
      default: return false;
    }
  }

  void add_variable(ExactSum& sum, Index variable, double factor) const {
    if (box_[variable].width() == 0) {
      sum.add(factor * box_[variable].lower);
    } else {
      sum.add(Term{variable, factor});
    }
  }

  /// Adds the expression at `root` to `sum`, descending through its linear nodes.
  void gather(NodeId root, ExactSum& sum) const {
    throw_if_stopped(auxiliaries_.stop());
    for (std::vector<std::pair<NodeId, double>> open{{root, 1}}; !open.empty();) {
      const auto [id, factor] = open.back();
      open.pop_back();
      const auto operands = graph_.operands(id);
      const Operator op = graph_.node(id).op;
      if (is_constant(id)) {
        sum.add(factor * constants_[id]);
      } else if (const std::optional<Affine>& form = forms_[id]) {
        sum.add(*form, factor);
      } else if (op == Operator::variable) {
        add_variable(sum, graph_.node(id).index, factor);
      } else if (op == Operator::product) {
        const std::size_t constant = is_constant(operands[0]) ? 0 : 1;
        open.emplace_back(operands[1 - constant], factor * constants_[operands[constant]]);
      } else if (op == Operator::quotient) {
        open.emplace_back(operands[0], factor / constants_[operands[1]]);
      } else {
        for (std::size_t position = 0; position < operands.size(); ++position) {
          const bool minus = op != Operator::sum && position + 1 == operands.size();
          open.emplace_back(operands[position], minus ? -factor : factor);
        }
      }
    }
  }

  Affine form_of(NodeId root) {
    ExactSum sum;
    gather(root, sum);
    return std::move(sum).total(auxiliaries_);
  }

  [[nodiscard]] ExactSum sum_of(const Function& function) const {
    ExactSum sum;
    if (function.expression) gather(*function.expression, sum);
    for (const Term& term : function.linear) add_variable(sum, term.variable, term.coefficient);
    return sum;
  }

  /// Returns the larger of the two for a sign of 1, and the smaller for -1.
  Affine extreme(Affine a, Affine b, double sign) {
    const Interval lead = sign * (auxiliaries_.bounds(a) - auxiliaries_.bounds(b));
    if (lead.lower >= 0 || lead.upper <= 0) return lead.lower >= 0 ? a : b;
    const bool vast = std::max(std::abs(a.constant), std::abs(b.constant)) > max_inline_constant;
    for (Affine* const operand : {&a, &b}) {
      if (vast && !operand->terms.empty()) *operand = Affine::of(algebra_.variable(*operand));
    }
    const Affine both = 0.5 * (a + b + sign * algebra_.abs(a - b));
    return vast || both.terms.size() > max_inline_terms ? Affine::of(algebra_.variable(both))
                                                        : both;
  }

  /// Writes a power with a variable exponent as exp(exponent * log(base)).
  Affine general_power(const Affine& base, const Affine& exponent) {
    if (exponent.terms.empty()) return algebra_.power(base, exponent.constant);
    const bool may_be_negative = base.terms.empty()
                                     ? base.constant <= 0
                                     : auxiliaries_.bounds(algebra_.variable(base)).lower < 0;
    if (may_be_negative) {
      throw Unsupported(
          "a power with a variable exponent, unless bounds keep its base from zero up");
    }
    return algebra_.apply(Curve::Kind::exp,
                          algebra_.multiply(exponent, algebra_.apply(Curve::Kind::log, base)));
  }

  Affine translate_operator(NodeId id) {
    std::vector<Affine> operands;
    for (const NodeId operand : graph_.operands(id)) operands.push_back(form_of(operand));
    const Operator op = graph_.node(id).op;
    switch (op) {
      case Operator::product: return algebra_.multiply(operands[0], operands[1]);
      case Operator::quotient: return algebra_.divide(operands[0], operands[1]);
      case Operator::power: return general_power(operands[0], operands[1]);
      case Operator::surplus: return extreme(operands[0] - operands[1], {}, 1);
      case Operator::minimum:
      case Operator::maximum:
        for (const Affine& next : std::span(operands).subspan(1)) {
          operands[0] = extreme(operands[0], next, op == Operator::maximum ? 1 : -1);
        }
        return operands[0];
      default: return translate_function(op, operands.empty() ? Affine{} : operands[0]);
    }
  }

  Affine translate_function(Operator op, const Affine& x) {
    using enum Curve::Kind;
    Algebra& f = algebra_;
    const auto root = [&](double sign, double shift) {
      return f.power(sign * f.power(x, 2) + shift, 0.5);
    };
    const auto arcsine = [&] { return 2 * f.apply(atan, f.divide(x, root(-1, 1) + 1)); };
    switch (op) {
      case Operator::abs: return f.abs(x);
      case Operator::sqrt: return f.power(x, 0.5);
      case Operator::exp: return f.apply(exp, x);
      case Operator::log: return f.apply(log, x);
      case Operator::log10: return std::numbers::log10e * f.apply(log, x);
      case Operator::sin: return f.apply(sin, x);
      case Operator::cos: return f.apply(cos, x);
      case Operator::tan: return f.divide(f.apply(sin, x), f.apply(cos, x));
      case Operator::asin: return arcsine();
      case Operator::acos: return -1 * arcsine() + std::numbers::pi / 2;
      case Operator::atan: return f.apply(atan, x);
      case Operator::sinh: return 0.5 * (f.apply(exp, x) - f.apply(exp, -1 * x));
      case Operator::cosh: return 0.5 * (f.apply(exp, x) + f.apply(exp, -1 * x));
      case Operator::tanh: return f.apply(tanh, x);
      case Operator::asinh: return f.apply(log, x + root(1, 1));
      case Operator::acosh: return f.apply(log, x + root(1, -1));
      case Operator::atanh: return 0.5 * (f.apply(log, x + 1) - f.apply(log, -1 * x + 1));
      default:
        throw Unsupported(
            "a function that it cannot relax, such as rounding, a condition, atan2 or erf");
    }
  }

  const Model& model_;
  const ExpressionGraph& graph_;
  const Box& box_;
  Auxiliaries auxiliaries_;
  Algebra algebra_;
  /// Only the nodes that are nonlinear or have several users keep their form here.
  std::vector<std::optional<Affine>> forms_;
  /// This holds each node's value, or NaN if it varies.
  std::vector<double> constants_;
};

}  // namespace

Box declared_box(const Model& model) {
  Box box;
  for (const Variable& variable : model.variables) {
    const Interval range{variable.lower, variable.upper};
    box.push_back(variable.semicontinuous ? hull(range, Interval::of(0)) : range);
  }
  return box;
}

Reformulation reformulate(const Model& model, const Box& box, const std::atomic<bool>& stop,
                          std::span<const Ordering> orderings) {
  if (!model.unexpressed.empty()) throw Unsupported("the model has " + model.unexpressed);
  return Translator(model, box, stop).translate(orderings);
}

}  // namespace tourney::workers::minlp
