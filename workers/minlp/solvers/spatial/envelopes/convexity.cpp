#include "workers/minlp/solvers/spatial/envelopes/convexity.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <span>

#include "workers/minlp/solvers/spatial/envelopes/locks.hpp"

namespace tourney::workers::minlp {
namespace {

/// Bounds the time and depth of one search.
constexpr std::size_t max_inner = 400;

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

  /// Adds up the exponents of the leaves, whose signs must not matter or not be negative.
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
      return signed_leaves_.empty() && positive == exponents.size() && total <= 1 + 1e-15;
    }
    // It must grow with the absolute value of a leaf that has either sign.
    return std::ranges::all_of(signed_leaves_, [&](Index leaf) { return exponents[leaf] > 0; }) &&
           (positive == 0 || (positive == 1 && total >= 1));
  }

  /// Whether the operand of `top` is a constant and multiples of `curve`, all positive.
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

  bool is_norm(Index top, Side side) {
    const Curve& outer = of(top).curve;
    return side == Side::below && of(top).is(Curve::Kind::power) && outer.exponent >= 0.5 &&
           outer.exponent < 1 && is_over_sum_of(top, Curve::raising_to(2));
  }

  bool is_log_sum_exp(Index top, Side side) {
    return side == Side::below && of(top).is(Curve::Kind::log) &&
           is_over_sum_of(top, {Curve::Kind::exp});
  }

  /// Whether `variable` has tangents from `side` as a function of quotients by `scale` alone.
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

  bool is_perspective(Index top, Side side) {
    if (of(top).operation != Operation::product) return false;
    // The scale is an operand of the other factor, so it comes first.
    const Index scale = of(top).left();
    leaves_.insert(scale);
    return box_[scale].lower >= 0 && is_curved_in_ratios(of(top).right(), side, scale);
  }

  /// x log(x / y)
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
  // Those that something other than the inside of a piece has use for.
  std::vector<bool> wanted(problem.size());
  wanted[problem.objective] = true;
  for (const Restriction& restriction : problem.restrictions) wanted[restriction.variable] = true;
  for (Index top = problem.size(); top-- > problem.originals;) {
    if (!wanted[top]) continue;
    heed(stop);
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
    // At zero a monomial has a pole or a vertical tangent.
    const double at = box[leaf].clamp(point[leaf]);
    values[leaf] = at >= 0 && at < 1e-7 ? std::min(1e-7, box[leaf].upper) : at;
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
  // The sizes of what is added up, which bound the rounding error.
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
    if (!(std::abs(adjoints[leaf]) < 1e8)) return std::nullopt;
    plane.terms.push_back({leaf, -adjoints[leaf]});
    plane.min -= adjoints[leaf] * values[leaf];
    size += std::abs(adjoints[leaf] * values[leaf]);
  }
  plane.min -= 1e-13 * size;
  return std::isfinite(plane.min) ? std::optional(plane) : std::nullopt;
}

}  // namespace tourney::workers::minlp
