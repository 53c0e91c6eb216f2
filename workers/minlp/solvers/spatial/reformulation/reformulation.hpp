#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "workers/minlp/model/model.hpp"
#include "workers/minlp/solvers/spatial/arithmetic/curve.hpp"

namespace tourney::workers::minlp {

/// A variable of a reformulation: the model's own come first, then the auxiliaries.
using Index = std::uint32_t;
using Point = std::vector<double>;

enum class Operation : std::uint8_t { none, sum, product, quotient, curve };

/// What a variable equals: one operator on earlier variables, or `none` for one of the model's.
struct Definition {
  Operation operation = Operation::none;
  /// The operands. Only a sum uses their coefficients and the constant.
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
  /// The derivative by the operand in that place.
  [[nodiscard]] double partial(std::size_t index, std::span<const double> point) const;
  /// It is empty if the operator is nowhere defined on the box.
  [[nodiscard]] Interval image(const Box& box) const;
  /// Of a sum, however small its terms get in the box; see `uncertainty_of`.
  [[nodiscard]] double uncertainty(const Box& box) const;
  /// 1 if the value never falls as the operand in that place rises in the box, -1 if it never
  /// rises, else 0.
  [[nodiscard]] int direction(std::size_t index, const Box& box) const;
};

/// A constraint, now a range for one variable.
struct Restriction {
  Index variable = 0;
  Interval range;
  /// The ends of the range that an optimum presses against; the others are infinite here.
  Interval pressed;
  /// Whether it follows from the other restrictions, and is only there to tighten the relaxation.
  bool implied = false;
};

/// A model with one operator to a variable. It always minimises.
struct Reformulation {
  Index originals = 0;
  std::vector<Definition> definitions = {};
  /// From the operands' bounds and the restrictions. An empty interval proves infeasibility.
  Box box = {};
  std::vector<bool> integer = {};
  std::vector<Restriction> restrictions = {};
  /// A sum that nothing else uses.
  Index objective = 0;
  /// For each of the model's variables, the power of two that 1 stands for here.
  std::vector<double> units = {};

  [[nodiscard]] Index size() const { return static_cast<Index>(definitions.size()); }
  /// Computes the auxiliaries from the model's variables, which `point` starts with.
  void complete(Point& point) const;
};

}  // namespace tourney::workers::minlp
