#pragma once

#include <array>
#include <optional>

#include "workers/minlp/solvers/spatial/relaxation/relaxation.hpp"
#include "workers/minlp/solvers/spatial/strategy.hpp"
#include "workers/minlp/solvers/spatial/tightening/propagation.hpp"

// The ways to split a box so that the relaxation's point is in neither half's relaxation.

namespace tourney::workers::minlp {

/// An integer variable is fractional if it is farther than this from a whole number. Nearer ones
/// are rounded when a point is offered as a solution.
inline constexpr double default_fractionality = 1e-6;

/// A Branching splits a box into two that together hold all its solutions.
struct Branching {
  std::array<std::vector<BoundChange>, 2> children;
  /// The search prefers this child.
  std::size_t first = 0;
  /// A child's expected gain is its amount times the variable's pseudocost. For a fractional
  /// integer the amount is the distance that it must move. It is zero if nothing is to be learned.
  std::array<double, 2> amounts = {};
  /// The worse the violation, the higher the priority. It is only comparable within one list.
  double priority = 0;
  /// Strong branching leaves the children's dual bounds here.
  std::array<double, 2> bounds = {-infinity, -infinity};

  [[nodiscard]] Index variable() const { return children[0].front().variable; }
};

/// Returns the model's integer variables that are fractional at `point`.
std::vector<Index> fractional_integers(const Reformulation& problem, const Point& point,
                                       double tolerance = default_fractionality);

/// Returns a branching on the first ordered set or semicontinuous variable that the point violates,
/// once it is clamped to the box.
std::optional<Branching> disjunction_at(const Model& model, const Point& point, const Box& box);

/// Returns a branching for each fractional integer.
std::vector<Branching> integer_branchings(const Reformulation& problem, const Point& point,
                                          double tolerance);

struct SpatialBranchings {
  std::vector<Branching> all;
  /// This is true if the worst violation is one that further cuts could mend.
  bool convex = true;
};

/// Returns branchings on the operands of the auxiliaries that make the point violate the model.
SpatialBranchings spatial_branchings(const Reformulation& problem, const Relaxation& relaxation,
                                     const Box& box, const Box& root, const Strategy& strategy);

/// Adds to the branchings on fractional integers those among `spatial` that are on integers too.
void merge_integer_branchings(std::vector<Branching> spatial, const Reformulation& problem,
                              std::vector<Branching>& fractional);

/// Halves the operand or integer that has shrunk least, for when the relaxation gives no hint.
/// Returns nothing if no range can be split.
std::optional<Branching> fallback_branching(const Reformulation& problem, const Box& box,
                                            const Box& root);

}  // namespace tourney::workers::minlp
