#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "workers/minlp/model/model.hpp"
#include "workers/minlp/solvers/spatial/arithmetic/curve.hpp"

// The form of a model that every part of the solver works on. reformulate.hpp makes it.

namespace tourney::workers::minlp {

/// An Index numbers a variable of a reformulation. The model's own come first, then the
/// auxiliaries.
using Index = std::uint32_t;
using Point = std::vector<double>;

enum class Operation : std::uint8_t { none, sum, product, quotient, curve };

/// A Definition says what a variable equals: one operator applied to earlier variables. The model's
/// own variables have the operation `none`.
struct Definition {
  Operation operation = Operation::none;
  /// The terms are the operands. Only a sum uses their coefficients and the constant.
  std::vector<Term> terms;
  double constant = 0;
  Curve curve;

  [[nodiscard]] bool nonlinear() const { return operation > Operation::sum; }
  [[nodiscard]] bool is(Curve::Kind kind) const {
    return operation == Operation::curve && curve.kind == kind;
  }
  [[nodiscard]] bool is_square() const {
    return operation == Operation::curve && curve.is_square();
  }
  [[nodiscard]] Index left() const { return terms.front().variable; }
  [[nodiscard]] Index right() const { return terms.back().variable; }

  [[nodiscard]] double value(std::span<const double> point) const;
  /// Returns the partial derivative with respect to the operand `terms[index]`.
  [[nodiscard]] double partial(std::size_t index, std::span<const double> point) const;
  /// Encloses the values on the box. The result is empty if the operator is nowhere defined there.
  [[nodiscard]] Interval image(const Box& box) const;
  /// Returns how far rounding in the data can have moved a sum, where its terms are smallest in the
  /// box.
  [[nodiscard]] double uncertainty(const Box& box) const;
  /// Returns 1 if the value never falls as the operand `terms[index]` rises in the box, -1 if it
  /// never rises, and 0 otherwise.
  [[nodiscard]] int direction(std::size_t index, const Box& box) const;
};

/// A Restriction is a constraint whose body has become one variable.
struct Restriction {
  Index variable = 0;
  Interval range;
  /// This has the ends of the range that can bind at an optimum, and so give rise to locks. Its
  /// other ends are infinite.
  Interval locked;
  /// An implied restriction is only there to tighten the relaxation. It follows from the others, or
  /// rules out symmetric copies of solutions.
  bool implied = false;
};

/// A Reformulation is a model with one operator to a variable. It always minimises.
struct Reformulation {
  /// The model has this many variables of its own.
  Index originals = 0;
  std::vector<Definition> definitions = {};
  /// The bounds follow from the operands' and the restrictions. An empty one proves infeasibility.
  Box box = {};
  std::vector<bool> integer = {};
  std::vector<Restriction> restrictions = {};
  /// The objective is the last variable, a sum that nothing else uses.
  Index objective = 0;
  /// A value here times its unit, a power of two, is the value of the model's variable.
  std::vector<double> units = {};

  [[nodiscard]] Index size() const { return static_cast<Index>(definitions.size()); }
  /// Computes the auxiliaries from the model's variables, which `point` starts with.
  void complete(Point& point) const;
};

}  // namespace tourney::workers::minlp
