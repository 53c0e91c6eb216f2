#pragma once

#include <optional>
#include <span>
#include <vector>

#include "workers/minlp/solvers/spatial/envelopes/envelopes.hpp"
#include "workers/minlp/solvers/spatial/reformulation/interruption.hpp"

namespace tourney::workers::minlp {

/// An auxiliary that is a convex or concave function of some leaves, though its operators are not
/// one by one: a monomial, a norm, a log of a sum of exponentials, a perspective or a
/// relative entropy.
struct ConvexPiece {
  Index auxiliary = 0;
  /// The side from which its tangent planes estimate it.
  Side side = Side::below;
  /// The auxiliaries between the leaves and it, ascending, and itself last.
  std::vector<Index> inner;
  std::vector<Index> leaves;
};

/// Those that are so all over `box`, less those that lie inside another.
std::vector<ConvexPiece> find_convex_pieces(const Reformulation& problem, const Box& box,
                                            const std::atomic<bool>& stop = never_stop);

/// Its tangent plane near `point`, which holds all over the box that it was found on; `box` lies
/// within that. There is none where it has no derivative.
std::optional<Inequality> tangent_plane(const Reformulation& problem, const ConvexPiece& piece,
                                        std::span<const double> point, const Box& box);

}  // namespace tourney::workers::minlp
