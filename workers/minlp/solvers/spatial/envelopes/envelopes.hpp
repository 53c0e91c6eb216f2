#pragma once

#include <optional>
#include <span>
#include <vector>

#include "workers/minlp/solvers/spatial/reformulation/reformulation.hpp"

// The linear estimators of a nonlinear auxiliary on a box, from which the relaxation is made.

namespace tourney::workers::minlp {

/// A convex curve starts with this many tangents. More would tighten the first LP but enlarge it,
/// and separation adds those that are needed.
inline constexpr int initial_tangents = 5;

/// An Inequality says that its terms add up to at least `min`.
struct Inequality {
  std::vector<Term> terms;
  double min = 0;

  /// Returns by how much `point` violates the inequality, which is negative if it holds.
  [[nodiscard]] double violation(std::span<const double> point) const {
    double sum = 0;
    for (const Term& term : terms) sum += term.coefficient * point[term.variable];
    return min - sum;
  }
};

/// A Facet names one estimator of an auxiliary, so that it can be built again on a smaller box.
struct Facet {
  Index auxiliary = 0;
  Side side = Side::below;
  /// A curve's facet is tightest at this value of the operand. For a product or quotient, 0 or 1
  /// selects one of McCormick's two planes.
  double at = 0;
};

/// Returns the facet as an inequality that holds wherever the auxiliary equals its definition in
/// `box`. There is none if a bound that it needs is infinite or too large.
std::optional<Inequality> facet_inequality(const Reformulation& problem, const Facet& facet,
                                           const Box& box);

/// Returns the facets to start with: McCormick's planes, a secant, or `tangents` evenly spaced
/// tangents.
std::vector<Facet> first_facets(const Reformulation& problem, Index auxiliary, Side side,
                                const Box& box, int tangents);

/// Returns the facet that is tightest at `point`.
Facet facet_at(const Reformulation& problem, Index auxiliary, Side side,
               std::span<const double> point, const Box& box);

/// Returns where the curve is parallel to its secant on `x`. Splitting there leaves the least area
/// in the two envelopes. There is no such point unless the curve is convex or concave, and finite.
std::optional<double> min_area_point(const Curve& curve, Interval x);

}  // namespace tourney::workers::minlp
