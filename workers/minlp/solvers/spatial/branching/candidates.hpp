#pragma once

#include <array>
#include <optional>

#include "workers/minlp/solvers/spatial/branching/strategy.hpp"
#include "workers/minlp/solvers/spatial/relaxation/relaxation.hpp"

// The ways to split a box so that the relaxation's point is in neither half's relaxation.

namespace tourney::workers::minlp {

struct Narrowing {
  Index variable = 0;
  Interval range;
};

/// Two boxes that together hold all solutions of one.
struct Branching {
  std::array<std::vector<Narrowing>, 2> children;
  /// The child to look at first.
  std::size_t first = 0;
  /// How much the bound is likely to rise in each, up to a factor for each variable; zero if that
  /// is not to be learned from.
  std::array<double, 2> amounts = {};
  /// The larger, the worse the point's fault; only comparable within one list.
  double urgency = 0;
  std::array<double, 2> bounds = {-infinity, -infinity};

  [[nodiscard]] Index variable() const { return children[0].front().variable; }
};

std::vector<Index> fractional_integers(const Reformulation& problem, const Point& point,
                                       double tolerance = 1e-6);

/// For an ordered set or semicontinuous variable that the point violates, once clamped to the box.
std::optional<Branching> disjunction_at(const Model& model, const Point& point, const Box& box);

std::vector<Branching> integer_branchings(const Reformulation& problem, const Point& point,
                                          double tolerance);

struct SpatialBranchings {
  std::vector<Branching> all;
  /// Whether further cuts could mend all that is violated.
  bool convex = true;
};

/// On the operands of the auxiliaries that make the point violate the model.
SpatialBranchings spatial_branchings(const Reformulation& problem, const Relaxation& relaxation,
                                     const Box& box, const Box& root, const Strategy& strategy);

/// Adds to the branchings on fractional integers those among `spatial` that are on integers too.
void weigh_in(std::vector<Branching> spatial, const Reformulation& problem,
              std::vector<Branching>& fractional);

/// For when the relaxation gives no hint: halves the operand or integer that has shrunk least.
std::optional<Branching> blind_branching(const Reformulation& problem, const Box& box,
                                         const Box& root);

}  // namespace tourney::workers::minlp
