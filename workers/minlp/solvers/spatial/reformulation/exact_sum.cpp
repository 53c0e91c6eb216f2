#include "workers/minlp/solvers/spatial/reformulation/exact_sum.hpp"

#include <algorithm>
#include <cmath>

namespace tourney::workers::minlp {
namespace {

/// A loss is kept if it is more than this share of the smaller addend, and more than `min_loss`.
/// Anything less is the noise that data are full of.
constexpr double min_lost_share = 1e-10;
constexpr double min_loss = 1e-13;

/// Adds to `sum`, and returns what that loses if it is worth keeping.
double add_to(double& sum, double addend) {
  const double lost = lost_in_sum(sum, addend);
  const double smaller = std::min(std::abs(sum), std::abs(addend));
  sum += addend;
  return std::abs(lost) > std::max(min_lost_share * smaller, min_loss) ? lost : 0;
}

}  // namespace

void ExactSum::add(double constant) {
  size_ += std::abs(constant);
  lost_.constant += add_to(sum_.constant, constant);
}

void ExactSum::add(const Affine& form, double factor) {
  for (const Term& term : form.terms) add(Term{term.variable, factor * term.coefficient});
  add(factor * form.constant);
}

Affine ExactSum::total(Auxiliaries& auxiliaries) && {
  std::ranges::stable_sort(sum_.terms, {}, &Term::variable);
  Affine merged = Affine::number(sum_.constant);
  for (const Term& term : sum_.terms) {
    if (merged.terms.empty() || merged.terms.back().variable != term.variable) {
      merged.terms.push_back(term);
    } else {
      lost_.terms.push_back(
          {term.variable, add_to(merged.terms.back().coefficient, term.coefficient)});
    }
  }
  lost_.normalise();
  if (!lost_.terms.empty() || lost_.constant != 0) {
    // With a coefficient of 1, a lone variable would stand for itself and be swallowed again.
    const double sign = lost_.single() && lost_.terms.front().coefficient == 1 ? -1 : 1;
    merged.terms.push_back({auxiliaries.sum(sign * lost_), sign});
  }
  merged.normalise();
  return merged;
}

}  // namespace tourney::workers::minlp
