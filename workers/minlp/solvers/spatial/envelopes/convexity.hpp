#pragma once

#include <optional>
#include <span>
#include <vector>

#include "workers/minlp/solvers/spatial/envelopes/envelopes.hpp"
#include "workers/minlp/solvers/spatial/reformulation/interruption.hpp"

namespace tourney::workers::minlp {

/// A ConvexPiece is an auxiliary that is a convex or concave function of some leaves, though its
/// operators are not so one by one. It is a monomial, a norm, a log of a sum of exponentials, a
/// perspective or a relative entropy.
struct ConvexPiece {
  Index auxiliary = 0;
  /// Its tangent planes estimate it from this side.
  Side side = Side::below;
  /// These auxiliaries lead from the leaves to it. They ascend, and it is the last.
  std::vector<Index> inner;
  std::vector<Index> leaves;
};

/// Returns the pieces that are convex or concave all over `box`, on a side that is locked. Pieces
/// that are only used inside another are left out.
std::vector<ConvexPiece> find_convex_pieces(const Reformulation& problem, const Box& box,
                                            const std::atomic<bool>& stop = never_stop);

/// Returns the piece's tangent plane near `point`, or nothing if it is too steep or undefined. The
/// plane holds all over the box that the piece was found on, and `box` must lie within that.
std::optional<Inequality> tangent_plane(const Reformulation& problem, const ConvexPiece& piece,
                                        std::span<const double> point, const Box& box);

}  // namespace tourney::workers::minlp
