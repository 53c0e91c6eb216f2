#include "workers/minlp/solvers/spatial/envelopes/convexity.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <span>

#include "workers/minlp/solvers/spatial/envelopes/locks.hpp"

// Some functions are convex although their operators, relaxed one by one, are not: the norm
// sqrt(x^2 + y^2) has a concave square root. A few rules on signs and exponents recognise such
// functions, which tangent planes then relax with no need to branch. Boyd and Vandenberghe's Convex
// Optimization, chapter 3, has the facts behind the rules.

namespace tourney::workers::minlp {
namespace {

/// A rule gives up after this many auxiliaries, which bounds its time and its depth of recursion.
constexpr std::size_t max_inner = 400;

/// Exponents that are meant to add up to 1, such as thirds, may pass it by rounding.
constexpr double exponent_sum_tolerance = 1e-15;
/// At zero a monomial has a pole or a vertical tangent, so its plane is taken this far away.
constexpr double min_tangent_point = 1e-7;
/// An LP solver can do nothing with a steeper plane.
constexpr double max_plane_slope = 1e8;
/// A plane is loosened by this share of the numbers added up, which covers their rounding errors.
constexpr double plane_margin = 1e-13;

/// Tries the rules of convexity on one auxiliary. Each rule that holds leaves the auxiliaries it
/// went through in `inner_`.
class Recogniser {
 public:
  Recogniser(const Reformulation& problem, const Box& box) : problem_(problem), box_(box) {}

  std::optional<ConvexPiece> recognise(Index top, Side side) {
    for (const auto rule :
         {&Recogniser::is_monomial, &Recogniser::is_norm, &Recogniser::is_log_sum_exp,
          &Recogniser::is_perspective, &Recogniser::is_relative_entropy}) {
      inner_ = {top};
      leaves_.clear();
      steps_ = 0;
      // A variable that was taken as a leaf cannot also be computed from the leaves.
      if ((this->*rule)(top, side) &&
          std::ranges::none_of(leaves_, [&](Index leaf) { return inner_.contains(leaf); })) {
        return ConvexPiece{
            top, side, {inner_.begin(), inner_.end()}, {leaves_.begin(), leaves_.end()}};
      }
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] const Definition& of(Index variable) const {
    return problem_.definitions[variable];
  }

  /// Adds up the exponents of a monomial's leaves. Returns false if a leaf may be negative, unless
  /// it is under an even power.
  bool gather(Index variable, double exponent, std::map<Index, double>& exponents) {
    const Definition& definition = of(variable);
    const bool power = definition.operation == Operation::curve && definition.curve.is_power();
    if (++steps_ > max_inner) return false;
    if (power || definition.operation == Operation::product ||
        definition.operation == Operation::quotient) {
      inner_.insert(variable);
      if (!power) {
        const double sign = definition.operation == Operation::product ? 1 : -1;
        return gather(definition.left(), exponent, exponents) &&
               gather(definition.right(), sign * exponent, exponents);
      }
      exponent *= definition.curve.exponent;
      variable = definition.left();
      if (box_[variable].lower >= 0) return gather(variable, exponent, exponents);
      if (definition.curve.kind != Curve::Kind::even_power) return false;
      signed_leaves_.push_back(variable);
    } else if (box_[variable].lower < 0) {
      return false;
    }
    leaves_.insert(variable);
    exponents[variable] += exponent;
    return true;
  }

  /// A monomial is concave if its exponents are positive and add up to at most 1. It is convex if
  /// none is positive, or if one is and they add up to at least 1.
  bool is_monomial(Index top, Side side) {
    std::map<Index, double> exponents;
    signed_leaves_.clear();
    if (!gather(top, 1, exponents) || exponents.size() < 2) return false;
    double total = 0;
    std::size_t positive = 0;
    for (const auto& [leaf, exponent] : exponents) {
      total += exponent;
      positive += exponent > 0 ? 1 : 0;
    }
    if (side == Side::above) {
      return signed_leaves_.empty() && positive == exponents.size() &&
             total <= 1 + exponent_sum_tolerance;
    }
    // It must grow with the absolute value of a leaf that has either sign.
    return std::ranges::all_of(signed_leaves_, [&](Index leaf) { return exponents[leaf] > 0; }) &&
           (positive == 0 || (positive == 1 && total >= 1));
  }

  /// Tells whether the operand of `top` is a sum of a constant and multiples of `curve`, none of
  /// them negative.
  bool is_over_sum_of(Index top, const Curve& curve) {
    const Definition& sum = of(of(top).left());
    if (sum.operation != Operation::sum || sum.constant < 0) return false;
    inner_.insert(of(top).left());
    return std::ranges::all_of(sum.terms, [&](const Term& term) {
      const Definition& addend = of(term.variable);
      if (term.coefficient < 0 || !addend.is(curve.kind) || addend.curve != curve) return false;
      inner_.insert(term.variable);
      leaves_.insert(addend.left());
      return true;
    });
  }

  /// A sum of squares to the power p is a norm to the power 2 p, which is convex from p = 1/2 on.
  bool is_norm(Index top, Side side) {
    const Curve& outer = of(top).curve;
    return side == Side::below && of(top).is(Curve::Kind::power) && outer.exponent >= 0.5 &&
           outer.exponent < 1 && is_over_sum_of(top, Curve::raising_to(2));
  }

  bool is_log_sum_exp(Index top, Side side) {
    return side == Side::below && of(top).is(Curve::Kind::log) &&
           is_over_sum_of(top, {Curve::Kind::exp});
  }

  /// Tells whether `variable` is convex (for below) or concave (for above) as a function of
  /// quotients by `scale` alone.
  bool is_curved_in_ratios(Index variable, Side side, Index scale) {
    const Definition& definition = of(variable);
    if (++steps_ > max_inner) return false;
    inner_.insert(variable);
    switch (definition.operation) {
      case Operation::quotient:
        leaves_.insert(definition.left());
        return definition.right() == scale;
      case Operation::sum:
        return std::ranges::all_of(definition.terms, [&](const Term& term) {
          return is_curved_in_ratios(term.variable, term.coefficient > 0 ? side : opposite(side),
                                     scale);
        });
      case Operation::curve: {
        const int direction = definition.curve.direction({});
        return definition.curve.has_tangents(side, {}) &&
               (direction < 0 || is_curved_in_ratios(definition.left(), side, scale)) &&
               (direction > 0 || is_curved_in_ratios(definition.left(), opposite(side), scale));
      }
      default: return false;
    }
  }

  /// The perspective t f(x / t) has the curvature of f for positive t.
  bool is_perspective(Index top, Side side) {
    if (of(top).operation != Operation::product) return false;
    // The scale is an operand of the other factor, so it comes first.
    const Index scale = of(top).left();
    leaves_.insert(scale);
    return box_[scale].lower >= 0 && is_curved_in_ratios(of(top).right(), side, scale);
  }

  /// The relative entropy x log(x / y) is convex for positive x and y.
  bool is_relative_entropy(Index top, Side side) {
    if (side != Side::below || of(top).operation != Operation::product) return false;
    const Definition& logarithm = of(of(top).right());
    if (!logarithm.is(Curve::Kind::log)) return false;
    const Definition& ratio = of(logarithm.left());
    if (ratio.operation != Operation::quotient || ratio.left() != of(top).left()) return false;
    inner_.insert({of(top).right(), logarithm.left()});
    leaves_ = {ratio.left(), ratio.right()};
    return box_[ratio.left()].lower >= 0 && box_[ratio.right()].lower >= 0;
  }

  const Reformulation& problem_;
  const Box& box_;
  std::set<Index> inner_;
  std::set<Index> leaves_;
  std::vector<Index> signed_leaves_;
  std::size_t steps_ = 0;
};

}  // namespace

std::vector<ConvexPiece> find_convex_pieces(const Reformulation& problem, const Box& box,
                                            const std::atomic<bool>& stop) {
  const Locks locks = Locks::of(problem, box);
  Recogniser recogniser(problem, box);
  std::vector<ConvexPiece> pieces;
  // An auxiliary is wanted if something other than the inside of a piece uses it.
  std::vector<bool> wanted(problem.size());
  wanted[problem.objective] = true;
  for (const Restriction& restriction : problem.restrictions) wanted[restriction.variable] = true;
  for (Index top = problem.size(); top-- > problem.originals;) {
    if (!wanted[top]) continue;
    throw_if_stopped(stop);
    const Definition& definition = problem.definitions[top];
    bool covered = definition.nonlinear();
    for (const Side side : both_sides) {
      if (!definition.nonlinear() || !locks.has(top, side)) continue;
      std::optional<ConvexPiece> piece = recogniser.recognise(top, side);
      covered = covered && piece;
      if (!piece) continue;
      for (const Index leaf : piece->leaves) wanted[leaf] = true;
      pieces.push_back(std::move(*piece));
    }
    if (covered) continue;
    for (const Term& term : definition.terms) wanted[term.variable] = true;
  }
  return pieces;
}

std::optional<Inequality> tangent_plane(const Reformulation& problem, const ConvexPiece& piece,
                                        std::span<const double> point, const Box& box) {
  thread_local Point values;
  thread_local Point adjoints;
  values.resize(problem.size());
  adjoints.resize(problem.size());
  for (const Index leaf : piece.leaves) {
    const double at = box[leaf].clamp(point[leaf]);
    values[leaf] =
        at >= 0 && at < min_tangent_point ? std::min(min_tangent_point, box[leaf].upper) : at;
    adjoints[leaf] = 0;
  }
  for (const Index inner : piece.inner) {
    values[inner] = problem.definitions[inner].value(values);
    // Close to underflow, too few digits are left for the margin below.
    if (values[inner] != 0 && std::abs(values[inner]) < tiny_number) return std::nullopt;
    adjoints[inner] = 0;
  }
  const double sign = sign_of(piece.side);
  adjoints[piece.auxiliary] = sign;
  // The gradient is found in reverse mode. The sizes of what is added up bound the rounding error.
  double size = 0;
  for (auto inner = piece.inner.rbegin(); inner != piece.inner.rend(); ++inner) {
    const Definition& definition = problem.definitions[*inner];
    size += std::abs(adjoints[*inner] * values[*inner]);
    for (std::size_t index = 0; index < definition.terms.size(); ++index) {
      adjoints[definition.terms[index].variable] +=
          adjoints[*inner] * definition.partial(index, values);
    }
  }
  Inequality plane{{{piece.auxiliary, sign}}, sign * values[piece.auxiliary]};
  for (const Index leaf : piece.leaves) {
    if (!(std::abs(adjoints[leaf]) < max_plane_slope)) return std::nullopt;
    plane.terms.push_back({leaf, -adjoints[leaf]});
    plane.min -= adjoints[leaf] * values[leaf];
    size += std::abs(adjoints[leaf] * values[leaf]);
  }
  plane.min -= plane_margin * size;
  return std::isfinite(plane.min) ? std::optional(plane) : std::nullopt;
}

}  // namespace tourney::workers::minlp
