#pragma once

#include <map>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "workers/minlp/solvers/spatial/reformulation/auxiliaries.hpp"

namespace tourney::workers::minlp {

/// Nonlinear operations on affine forms. Each makes the auxiliaries it needs, in the form that
/// relaxes best, and returns a tidy affine form in them. The result equals the operation wherever
/// that is defined.
class Algebra {
 public:
  explicit Algebra(Auxiliaries& auxiliaries) : auxiliaries_(auxiliaries) {}

  Affine multiply(const Affine& a, const Affine& b);
  Affine divide(const Affine& top, const Affine& bottom);
  Affine apply(const Curve& curve, const Affine& operand);
  Affine apply(Curve::Kind kind, const Affine& operand) { return apply(Curve{kind}, operand); }
  Affine power(const Affine& base, double exponent);
  Affine abs(const Affine& operand) { return apply({Curve::Kind::even_power, 1}, operand); }

  /// The last touch to a sum: it writes quadratic forms as squares, where that makes them convex
  /// towards an end of `pressed` that is finite, and curves of binaries as lines.
  Affine settle(Affine sum, Interval pressed);
  /// A variable that equals `sum`.
  Index variable(const Affine& sum) { return auxiliaries_.sum(settle(sum, {0, 0})); }

  /// A power of each of its variables, which ascend.
  using Monomial = std::vector<std::pair<Index, Curve>>;
  [[nodiscard]] Monomial monomial_of(Index variable) const;

 private:
  /// As `variable`, with a factor taken out so that multiples share one.
  Term scaled_variable(const Affine& sum);
  [[nodiscard]] bool expands(const Affine& small, const Affine& large) const;
  [[nodiscard]] bool divides_out(const Affine& top, const Affine& bottom) const;
  Affine combine(Index left, Index right, bool dividing);
  Index build(const Monomial& monomial);
  Index remember(const Monomial& monomial, Index variable);
  Index power_of(Index base, Curve power);

  Auxiliaries& auxiliaries_;
  std::map<Monomial, Index> by_monomial_;
  /// The keys of that.
  std::unordered_map<Index, const Monomial*> monomials_;
};

}  // namespace tourney::workers::minlp
