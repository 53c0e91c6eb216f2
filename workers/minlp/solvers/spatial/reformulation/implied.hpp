#pragma once

#include "workers/minlp/solvers/spatial/reformulation/algebra.hpp"

namespace tourney::workers::minlp {

/// Adds restrictions that follow from those there are, but not from their relaxation:
///  - a linear equation times a variable, where the products all exist;
///  - a second-order cone written with squares, as the norm that is convex;
///  - a long monomial of positive variables, in logarithms, where it is a sum.
void add_implied_restrictions(const Affine& objective, Auxiliaries& auxiliaries, Algebra& algebra);

}  // namespace tourney::workers::minlp
