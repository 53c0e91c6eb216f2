#include "workers/minlp/solvers/spatial/reformulation/algebra.hpp"

#include <algorithm>
#include <cmath>

#include "workers/minlp/solvers/spatial/reformulation/quadratics.hpp"

// Products, quotients and powers are tracked as monomials, so that x * y * x and x^2 * y become the
// same auxiliary and repeated factors merge into a power. That matters because a relaxation treats
// each occurrence of a variable as independent: x^2 has a much tighter one than x * x.

namespace tourney::workers::minlp {
namespace {

constexpr Curve identity{Curve::Kind::odd_power, 1};
/// Longer products are not searched for repeated variables.
constexpr std::size_t longest_monomial = 64;
/// A rewriting may bring in terms that cancel up to this size, which costs four digits of sixteen.
constexpr double largest_cancelling = 1e4;
/// A factor that is taken out of a power stays within this and its inverse, so that it neither
/// vanishes nor overflows in a product with others.
constexpr double largest_factor = 1e75;

/// Factors with more terms are not multiplied out, or nested products would be expanded again at
/// every level.
constexpr std::size_t max_expanded_terms = 2000;

/// Returns f(x) g(x) for two powers. The exponent may come to zero.
Curve product_of_powers(const Curve& f, const Curve& g) {
  using enum Curve::Kind;
  const bool half = f.kind == power || g.kind == power;
  return {half ? power : f.kind == g.kind ? even_power : odd_power, f.exponent + g.exponent};
}

/// Returns f(g(x)) for two powers.
Curve power_of_power(const Curve& f, const Curve& g) {
  return {g.kind == Curve::Kind::odd_power ? f.kind : g.kind, f.exponent * g.exponent};
}

}  // namespace

Term Algebra::scaled_variable(const Affine& sum) {
  if (sum.single()) return sum.terms.front();
  const double sign = sum.terms.front().coefficient < 0 ? -1 : 1;
  return {variable(sign * sum), sign};
}

/// Multiplying out lets constraints share products, and reveals quadratic forms. It is limited to
/// simple factors, since it would hide the product of a sum and a function of that sum.
bool Algebra::expands(const Affine& small, const Affine& large) const {
  const auto own = [&](const Term& term) { return auxiliaries_.original(term.variable); };
  if (small.terms.size() != 1 || !own(small.terms.front())) return false;
  // Near the roots of (x - a)(x - b), a large a b would cancel and leave only its rounding error.
  double size_near_zero = std::abs(large.constant);
  for (const Term& term : large.terms) {
    size_near_zero += std::abs(term.coefficient * auxiliaries_.bounds(term.variable).clamp(0));
  }
  if (std::abs(small.constant) * size_near_zero > largest_cancelling) return false;
  if (std::ranges::all_of(large.terms, own)) return true;
  return small.single() && std::ranges::all_of(large.terms, [&](const Term& term) {
           return own(term) || monomials_.contains(term.variable) ||
                  auxiliaries_.definition(term.variable).is(Curve::Kind::log);
         });
}

Affine Algebra::multiply(const Affine& a, const Affine& b) {
  if (a.terms.empty()) return a.constant * b;
  if (b.terms.empty()) return b.constant * a;
  const bool affordable = a.terms.size() + b.terms.size() <= max_expanded_terms;
  if (!affordable || (!expands(a, b) && !expands(b, a))) {
    const Term left = scaled_variable(a);
    const Term right = scaled_variable(b);
    return left.coefficient * right.coefficient * combine(left.variable, right.variable, false);
  }
  Affine product = a.constant * b;
  for (const Term& left : a.terms) {
    product.terms.push_back({left.variable, left.coefficient * b.constant});
    for (const Term& right : b.terms) {
      product.add(combine(left.variable, right.variable, false),
                  left.coefficient * right.coefficient);
    }
  }
  product.normalise();
  return product;
}

/// (a x + b) / (c x + d) is a / c plus a multiple of 1 / (c x + d), in which x occurs once. Those
/// two nearly cancel while c x is much smaller than d.
bool Algebra::divides_out(const Affine& top, const Affine& bottom) const {
  if (top.terms.size() != 1 || bottom.terms.size() != 1) return false;
  const auto [x, c] = bottom.terms.front();
  const double reach = std::min(auxiliaries_.bounds(x).magnitude(), largest_cancelling);
  return top.terms.front().variable == x &&
         std::abs(bottom.constant / c) <= largest_cancelling * reach;
}

Affine Algebra::divide(const Affine& top, const Affine& bottom) {
  if (bottom.terms.empty()) return 1 / bottom.constant * top;
  if (top.terms.empty()) return top.constant * power(bottom, -1);
  if (divides_out(top, bottom)) {
    const double ratio = top.terms.front().coefficient / bottom.terms.front().coefficient;
    return (top.constant - ratio * bottom.constant) * power(bottom, -1) + ratio;
  }
  const Term left = scaled_variable(top);
  const Term right = scaled_variable(bottom);
  return left.coefficient / right.coefficient * combine(left.variable, right.variable, true);
}

Affine Algebra::power(const Affine& base, double exponent) {
  if (exponent == 0) return Affine::number(1);
  return exponent == 1 ? base : apply(Curve::raising_to(exponent), base);
}

Affine Algebra::apply(const Curve& curve, const Affine& operand) {
  if (operand.terms.empty()) return Affine::number(curve.value(operand.constant));
  const bool positive_multiple = operand.single() && operand.terms.front().coefficient > 0;
  if (curve.kind == Curve::Kind::log && positive_multiple) {
    const auto [base, factor] = operand.terms.front();
    return Affine::of(auxiliaries_.curve(curve, base)) + std::log(factor);
  }
  if (!curve.is_power()) return Affine::of(auxiliaries_.curve(curve, variable(operand)));

  const double outside = std::abs(curve.value(operand.terms.front().coefficient));
  const bool extreme =
      operand.single() && (outside > largest_factor || outside < 1 / largest_factor);
  const auto [base, factor] = !extreme && (curve.kind != Curve::Kind::power || positive_multiple)
                                  ? scaled_variable(operand)
                                  : Term{variable(operand), 1};
  const Monomial inner = monomial_of(base);
  const auto& [root, inner_power] = *inner.begin();
  const Index raised = inner.size() == 1 ? power_of(root, power_of_power(curve, inner_power))
                                         : power_of(base, curve);
  return Affine::of(raised, curve.value(factor));
}

Algebra::Monomial Algebra::monomial_of(Index variable) const {
  const auto found = monomials_.find(variable);
  return found == monomials_.end() ? Monomial{{variable, identity}} : *found->second;
}

Index Algebra::remember(const Monomial& monomial, Index variable) {
  if (monomial.size() <= longest_monomial) {
    monomials_.emplace(variable, &by_monomial_.try_emplace(monomial, variable).first->first);
  }
  return variable;
}

Index Algebra::power_of(Index base, Curve power) {
  if (power.kind == Curve::Kind::power && auxiliaries_.bounds(base).lower < 0) {
    auxiliaries_.restrict(Affine::of(base), non_negative, non_negative);
  }
  if (auxiliaries_.bounds(base).lower >= 0) power = Curve::raising_to(power.exponent);
  if (power == identity) return base;
  return remember({{base, power}}, auxiliaries_.curve(power, base));
}

Index Algebra::build(const Monomial& monomial) {
  std::optional<Index> product;
  Monomial so_far;
  for (auto [base, power] : monomial) {
    if (monomial.size() > 1 && power.exponent > 0 && auxiliaries_.binary(base)) power = identity;
    so_far.emplace_back(base, power);
    const Index factor = power_of(base, power);
    if (const auto known = by_monomial_.find(so_far); known != by_monomial_.end()) {
      product = known->second;
    } else {
      product = product ? remember(so_far, auxiliaries_.product(*product, factor)) : factor;
    }
  }
  return product.value_or(0);
}

Affine Algebra::combine(Index left, Index right, bool dividing) {
  throw_if_stopped(auxiliaries_.stop());
  const Definition& later = auxiliaries_.definition(std::max(left, right));
  if (!dividing && later.is(Curve::Kind::log) && later.left() == std::min(left, right)) {
    return Affine::of(auxiliaries_.curve({Curve::Kind::entropy}, later.left()));
  }
  Monomial merged = monomial_of(left);
  bool repeats = false;
  bool has_sign = false;
  for (auto [base, power] : monomial_of(right)) {
    if (dividing) power.exponent = -power.exponent;
    const auto entry = std::ranges::lower_bound(merged, base, {}, &Monomial::value_type::first);
    if (entry == merged.end() || entry->first != base) {
      merged.emplace(entry, base, power);
      continue;
    }
    repeats = true;
    entry->second = product_of_powers(entry->second, power);
    if (entry->second.exponent != 0) continue;
    has_sign = has_sign || entry->second.kind == Curve::Kind::odd_power;
    merged.erase(entry);
  }
  if (!has_sign) {
    if (merged.empty()) return Affine::number(1);
    if (const auto known = by_monomial_.find(merged); known != by_monomial_.end()) {
      return Affine::of(known->second);
    }
    if (repeats) return Affine::of(build(merged));
  }
  const Index made =
      dividing ? auxiliaries_.quotient(left, right) : auxiliaries_.product(left, right);
  return Affine::of(has_sign ? made : remember(merged, made));
}

Affine Algebra::simplify(Affine sum, Interval locked) {
  const std::vector<Square> squares = take_squares(sum, locked, auxiliaries_);
  for (const Square& square : squares) {
    const Index base = auxiliaries_.sum(square.base);
    sum.add(Affine::of(power_of(base, Curve::raising_to(2))), square.weight);
  }
  Affine simplified = Affine::number(sum.constant);
  for (const Term& term : sum.terms) {
    const Definition& definition = auxiliaries_.definition(term.variable);
    if (definition.operation == Operation::curve && auxiliaries_.binary(definition.left())) {
      const double off = definition.curve.value(0);
      const double on = definition.curve.value(1);
      if (std::isfinite(off) && std::isfinite(on)) {
        simplified.add(Affine::of(definition.left(), on - off) + off, term.coefficient);
        continue;
      }
    }
    simplified.terms.push_back(term);
  }
  simplified.normalise();
  return simplified;
}

}  // namespace tourney::workers::minlp
