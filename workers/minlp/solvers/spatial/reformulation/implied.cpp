#include "workers/minlp/solvers/spatial/reformulation/implied.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

// Finds redundant constraints that tighten the relaxation. Multiplying an equation by a variable is
// a case of Sherali and Adams's reformulation-linearisation technique (RLT).

namespace tourney::workers::minlp {
namespace {

/// partners[x][y] is the auxiliary that equals x y, for the products and squares that are in use.
using Partners = std::map<Index, std::map<Index, Index>>;

/// Nested McCormick planes get weaker with each factor. A monomial with fewer factors than this is
/// not worth the auxiliaries that its logarithms take.
constexpr std::size_t min_factors_for_logarithms = 4;
/// A cone with fewer squares is approximated well enough as a whole.
constexpr std::size_t min_squares_to_split = 5;
/// A cone's divisor is enlarged by this, which keeps it from zero and only weakens the constraint.
constexpr double cone_divisor_shift = 1e-6;

Partners partners_in(const Auxiliaries& auxiliaries, const std::vector<bool>& used) {
  const Reformulation& made = auxiliaries.so_far();
  Partners partners;
  for (Index variable = made.originals; variable < made.size(); ++variable) {
    throw_if_stopped(auxiliaries.stop());
    const Definition& definition = made.definitions[variable];
    if (used[variable] && (definition.is_square() || definition.operation == Operation::product)) {
      partners[definition.left()][definition.right()] = variable;
      partners[definition.right()][definition.left()] = variable;
    }
  }
  return partners;
}

/// Multiplies the equation `zero` = 0 by each variable for which that takes no new product.
void multiply_equation(const Affine& zero, const Partners& partners, Auxiliaries& auxiliaries) {
  std::map<Index, std::size_t> products_with;
  for (const Term& term : zero.terms) {
    const auto found = partners.find(term.variable);
    if (found == partners.end()) continue;
    for (const auto& [factor, product] : found->second) ++products_with[factor];
  }
  for (const auto& [factor, count] : products_with) {
    if (count + 1 < zero.terms.size()) continue;
    const std::map<Index, Index>& products = partners.at(factor);
    Affine sum = Affine::of(factor, zero.constant);
    for (const Term& term : zero.terms) {
      if (term.variable == factor && auxiliaries.binary(factor)) {
        sum.terms.push_back(term);
      } else if (const auto product = products.find(term.variable); product != products.end()) {
        sum.terms.push_back({product->second, term.coefficient});
      }
    }
    if (sum.terms.size() <= zero.terms.size()) continue;
    sum.normalise();
    auxiliaries.restrict(sum, {0, 0}, {0, 0}, true);
  }
}

/// If `excess` <= 0 says that a sum of squares is at most a square or a product of non-negative
/// variables, this adds the same constraint with square roots on both sides, which is convex.
void add_cone(const Affine& excess, Auxiliaries& auxiliaries, Algebra& algebra) {
  Affine squares = Affine::number(excess.constant);
  std::vector<Term> others;
  for (const Term& term : excess.terms) {
    const bool square = term.coefficient > 0 && auxiliaries.definition(term.variable).is_square();
    (square ? squares.terms : others).push_back(term);
  }
  if (excess.constant < 0 || others.size() != 1 || others.front().coefficient > 0) return;
  const auto [axis, weight] = others.front();
  const Definition& definition = auxiliaries.definition(axis);
  if ((!definition.is_square() && definition.operation != Operation::product) ||
      squares.terms.empty() || auxiliaries.bounds(definition.left()).lower < 0 ||
      auxiliaries.bounds(definition.right()).lower < 0) {
    return;
  }
  const Index left = definition.left();
  const Index right = definition.right();
  const Affine norm = algebra.power(squares, 0.5);
  auxiliaries.restrict(norm - algebra.power(Affine::of(axis, -weight), 0.5), -non_negative,
                       -non_negative, true);
  if (squares.terms.size() < min_squares_to_split) return;
  // Dividing by one factor leaves a sum of small cones, which far fewer tangents approximate
  // (Vielma, Dunning, Huchette and Lubin, 2017).
  const Affine divisor = Affine::of(left) + cone_divisor_shift;
  Affine split = Affine::of(right, weight);
  if (squares.constant > 0) split.add(algebra.divide(Affine::number(squares.constant), divisor));
  for (const Term& square : squares.terms) split.add(algebra.divide({{square}}, divisor));
  split.normalise();
  auxiliaries.restrict(split, -non_negative, -non_negative, true);
}

/// If `variable` is a long monomial of positive variables, this equates its logarithm to the
/// weighted sum of theirs.
void add_logarithm(Index variable, Auxiliaries& auxiliaries, Algebra& algebra) {
  throw_if_stopped(auxiliaries.stop());
  const Algebra::Monomial monomial = algebra.monomial_of(variable);
  if (monomial.size() < min_factors_for_logarithms ||
      std::ranges::any_of(monomial, [&](const auto& factor) {
        return auxiliaries.bounds(factor.first).lower <= 0;
      })) {
    return;
  }
  Affine zero = algebra.apply(Curve::Kind::log, Affine::of(variable));
  for (const auto& [base, power] : monomial) {
    zero.add(algebra.apply(Curve::Kind::log, Affine::of(base)), -power.exponent);
  }
  zero.normalise();
  auxiliaries.restrict(zero, {0, 0}, {0, 0}, true);
}

}  // namespace

void add_implied_restrictions(const Affine& objective, Auxiliaries& auxiliaries, Algebra& algebra) {
  const Partners partners = partners_in(auxiliaries, auxiliaries.in_use(objective));
  const std::vector<Restriction> given = auxiliaries.so_far().restrictions;
  std::set<Index> addends;
  for (const Term& term : objective.terms) addends.insert(term.variable);
  for (const auto& [variable, range, locked, implied] : given) {
    throw_if_stopped(auxiliaries.stop());
    const Definition& definition = auxiliaries.definition(variable);
    addends.insert(variable);
    if (definition.operation != Operation::sum) continue;
    const Affine body{definition.terms, definition.constant};
    for (const Term& term : body.terms) addends.insert(term.variable);
    if (range.width() == 0) multiply_equation(body + -range.lower, partners, auxiliaries);
    if (range.upper < infinity) add_cone(body + -range.upper, auxiliaries, algebra);
    if (range.lower > -infinity) add_cone(-1 * body + range.lower, auxiliaries, algebra);
  }
  for (const Index addend : addends) add_logarithm(addend, auxiliaries, algebra);
}

}  // namespace tourney::workers::minlp
