#pragma once

#include <optional>
#include <span>
#include <vector>

#include "workers/minlp/solvers/spatial/reformulation/reformulation.hpp"

namespace tourney::workers::minlp {

/// The terms add up to at least `min`.
struct Inequality {
  std::vector<Term> terms;
  double min = 0;

  /// By how much `point` violates it.
  [[nodiscard]] double shortfall(std::span<const double> point) const {
    double sum = 0;
    for (const Term& term : terms) sum += term.coefficient * point[term.variable];
    return min - sum;
  }
};

/// Names one side of an auxiliary's envelope, so that it can be drawn again on a smaller box.
struct Facet {
  Index auxiliary = 0;
  Side side = Side::below;
  /// For a curve, the operand's value where it is to be tightest. For a product or quotient, 0 or
  /// 1: which of McCormick's two planes.
  double at = 0;
};

/// An inequality that holds wherever the auxiliary equals its definition in `box`. There is none
/// if it would take an infinite bound.
std::optional<Inequality> draw(const Reformulation& problem, const Facet& facet, const Box& box);

/// The facets to start with: McCormick's planes, a secant, or `tangents` evenly spaced tangents.
std::vector<Facet> first_facets(const Reformulation& problem, Index auxiliary, Side side,
                                const Box& box, int tangents);

/// The facet that is tightest at `point`.
Facet facet_at(const Reformulation& problem, Index auxiliary, Side side,
               std::span<const double> point, const Box& box);

/// Where the curve is parallel to its secant on `x`: splitting there leaves the least area in the
/// two envelopes. There is none unless it is convex or concave, and finite.
std::optional<double> least_area_point(const Curve& curve, Interval x);

}  // namespace tourney::workers::minlp
