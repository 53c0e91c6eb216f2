#pragma once

#include <algorithm>
#include <vector>

#include "workers/minlp/solvers/spatial/reformulation/reformulation.hpp"

namespace tourney::workers::minlp {

/// An affine form is a sum of terms and a constant. It is normalised if its terms ascend by
/// variable, with no variable twice and no coefficient of zero.
struct Affine {
  std::vector<Term> terms;
  double constant = 0;

  static Affine of(Index variable, double coefficient = 1) { return {{{variable, coefficient}}}; }
  static Affine number(double value) { return {{}, value}; }

  /// Tells whether the form is one coefficient times one variable, with no constant.
  [[nodiscard]] bool single() const { return terms.size() == 1 && constant == 0; }

  /// Adds a multiple of `other`, and does not normalise the result.
  void add(const Affine& other, double factor = 1) {
    for (const Term& term : other.terms)
      terms.push_back({term.variable, factor * term.coefficient});
    constant += factor * other.constant;
  }

  /// Sorts the terms, and leaves one for each variable whose coefficient is not zero.
  void normalise() {
    std::ranges::stable_sort(terms, {}, &Term::variable);
    std::vector<Term> merged;
    for (const Term& term : terms) {
      if (merged.empty() || merged.back().variable != term.variable) {
        merged.push_back(term);
      } else {
        merged.back().coefficient += term.coefficient;
      }
    }
    std::erase_if(merged, [](const Term& term) { return term.coefficient == 0; });
    terms = std::move(merged);
  }
};

inline Affine operator+(Affine a, const Affine& b) {
  a.add(b);
  a.normalise();
  return a;
}

inline Affine operator*(double factor, const Affine& a) {
  Affine scaled;
  if (factor != 0) scaled.add(a, factor);
  return scaled;
}

inline Affine operator-(const Affine& a, const Affine& b) { return a + -1 * b; }
inline Affine operator+(const Affine& a, double b) { return {a.terms, a.constant + b}; }

}  // namespace tourney::workers::minlp
