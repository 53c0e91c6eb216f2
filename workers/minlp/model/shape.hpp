#pragma once

#include <cstdint>
#include <vector>

#include "workers/minlp/model/expression.hpp"

namespace tourney::workers::minlp {

/// The narrowest class of a function; each lies within the next.
enum class FunctionClass : std::uint8_t {
  constant,
  linear,
  quadratic,
  polynomial,
  signomial,
  general
};

/// What kind of function an expression is, judged on its tree without expanding it.
struct Shape {
  /// Meaningful for a polynomial.
  double degree = 0;
  bool polynomial = true;
  bool signomial = true;
  /// A single product of powers of variables.
  bool monomial = true;

  [[nodiscard]] FunctionClass narrowest() const;
  [[nodiscard]] bool constant() const { return polynomial && degree == 0; }
};

/// The shape of every node.
std::vector<Shape> shapes(const ExpressionGraph& graph, std::size_t variables);

}  // namespace tourney::workers::minlp
