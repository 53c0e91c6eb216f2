#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "results/record/bounds.hpp"
#include "workers/minlp/model/expression.hpp"

namespace tourney::workers::minlp {

struct Variable {
  double lower = -infinity;
  double upper = infinity;
  bool integer = false;
  /// It may also be 0, though its bounds exclude that.
  bool semicontinuous = false;
  /// The file's initial guess.
  double start = missing;
  /// Its file calls it integer and not binary, so the features do too, whatever its bounds.
  bool declared_general = false;

  [[nodiscard]] bool binary() const { return integer && lower >= 0 && upper <= 1; }
};

struct Term {
  std::uint32_t variable = 0;
  double coefficient = 0;
};

/// Linear terms plus an expression.
struct Function {
  std::vector<Term> linear;
  std::optional<NodeId> expression;

  /// `nodes` are the values of the model's graph at `point`.
  [[nodiscard]] double value(std::span<const double> point, std::span<const double> nodes) const {
    double sum = expression ? nodes[*expression] : 0;
    for (const Term& term : linear) sum += term.coefficient * point[term.variable];
    return sum;
  }
};

struct Constraint {
  Function body;
  double lower = -infinity;
  double upper = infinity;
};

/// At most `order` of its members are not zero, and those are neighbours.
struct OrderedSet {
  std::size_t order = 1;
  std::vector<std::uint32_t> members;
};

/// A mixed-integer nonlinear program. With no objective in its file, the objective is 0.
struct Model {
  std::vector<Variable> variables;
  std::vector<Constraint> constraints;
  std::vector<OrderedSet> ordered_sets;
  Function objective;
  Sense sense = Sense::minimise;
  ExpressionGraph graph;
  /// Empty, or one for each, where the format has names.
  std::vector<std::string> variable_names;
  std::vector<std::string> constraint_names;
  /// A part of the file that this model does not express, such as "logical constraints". No point
  /// can be verified if there is one.
  std::string unexpressed;
  /// The parts of its file that some solvers crash on, which the inspection reports as traits.
  bool has_complementarity = false;
  bool has_logical_constraints = false;
  /// Whether it applies div, round, trunc or precision to a variable.
  bool has_rounding = false;
  /// Its .nl file has something that most solvers cannot read, but that `write_nl` puts in a form
  /// that they can: an operator that is newer than they are, or NaN as an initial guess.
  bool needs_rewriting = false;
};

}  // namespace tourney::workers::minlp
