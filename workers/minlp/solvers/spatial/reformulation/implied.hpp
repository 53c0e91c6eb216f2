#pragma once

#include "workers/minlp/solvers/spatial/reformulation/algebra.hpp"

namespace tourney::workers::minlp {

/// Adds three kinds of restrictions that follow from the given ones, but not from their relaxation:
/// - A linear equation is multiplied by a variable, where the products all exist.
/// - A second-order cone that is written with squares is added as a norm, which is convex, and a
///   large one also as a sum of small cones.
/// - A long monomial of positive variables is added in logarithms, where it is a sum.
void add_implied_restrictions(const Affine& objective, Auxiliaries& auxiliaries, Algebra& algebra);

}  // namespace tourney::workers::minlp
