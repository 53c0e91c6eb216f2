#pragma once

#include <cstdint>
#include <vector>

#include "workers/minlp/model/expression.hpp"

// Classifies expressions as linear, quadratic, polynomial, signomial or general, as MINLPLib does.

namespace tourney::workers::minlp {

/// Each class of functions lies within the next, so the order matters.
enum class FunctionClass : std::uint8_t {
  constant,
  linear,
  quadratic,
  polynomial,
  signomial,
  general
};

/// Says what kind of function an expression is, judged on its tree without expanding it.
struct Shape {
  /// Only a polynomial has a meaningful degree.
  double degree = 0;
  bool polynomial = true;
  bool signomial = true;
  /// A monomial is a single product of powers of variables.
  bool monomial = true;

  [[nodiscard]] FunctionClass narrowest() const;
  [[nodiscard]] bool constant() const { return polynomial && degree == 0; }
};

/// Returns the shape of every node, in a model with this many variables.
std::vector<Shape> shapes(const ExpressionGraph& graph, std::size_t variables);

}  // namespace tourney::workers::minlp
