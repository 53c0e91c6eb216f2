#pragma once

#include <map>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "workers/minlp/solvers/spatial/reformulation/auxiliaries.hpp"

namespace tourney::workers::minlp {

/// Applies nonlinear operations to affine forms. Each operation makes the auxiliaries it needs, in
/// the form that relaxes best, and returns a normalised affine form in them. The result equals the
/// operation wherever that is defined.
class Algebra {
 public:
  explicit Algebra(Auxiliaries& auxiliaries) : auxiliaries_(auxiliaries) {}

  Affine multiply(const Affine& a, const Affine& b);
  Affine divide(const Affine& top, const Affine& bottom);
  Affine apply(const Curve& curve, const Affine& operand);
  Affine apply(Curve::Kind kind, const Affine& operand) { return apply(Curve{kind}, operand); }
  Affine power(const Affine& base, double exponent);
  Affine abs(const Affine& operand) { return apply({Curve::Kind::even_power, 1}, operand); }

  /// Simplifies a sum that is complete. A quadratic form becomes a sum of squares where that shows
  /// it to be convex towards a finite end of `locked`, and a curve of a binary becomes a line.
  Affine simplify(Affine sum, Interval locked);
  /// Returns a variable that equals `sum`.
  Index variable(const Affine& sum) { return auxiliaries_.sum(simplify(sum, {0, 0})); }

  /// A monomial is a product of one power of each of its variables, which ascend.
  using Monomial = std::vector<std::pair<Index, Curve>>;
  /// Returns the monomial that the variable is known to equal, or else the variable itself.
  [[nodiscard]] Monomial monomial_of(Index variable) const;

 private:
  /// Returns a multiple of a variable that equals `sum`, so that a sum and its negation share one.
  Term scaled_variable(const Affine& sum);
  /// Tells whether the product of the two should be multiplied out.
  [[nodiscard]] bool expands(const Affine& small, const Affine& large) const;
  /// Tells whether the quotient should be rewritten by polynomial division.
  [[nodiscard]] bool divides_out(const Affine& top, const Affine& bottom) const;
  /// Returns the product or quotient of two variables, with their common factors merged.
  Affine combine(Index left, Index right, bool dividing);
  /// Returns a variable that equals the monomial, reusing any leading part that exists.
  Index build(const Monomial& monomial);
  Index remember(const Monomial& monomial, Index variable);
  Index power_of(Index base, Curve power);

  Auxiliaries& auxiliaries_;
  std::map<Monomial, Index> by_monomial_;
  /// This is the inverse of `by_monomial_`, and points to its keys.
  std::unordered_map<Index, const Monomial*> monomials_;
};

}  // namespace tourney::workers::minlp
