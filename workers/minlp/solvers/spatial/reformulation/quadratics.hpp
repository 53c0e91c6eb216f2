#pragma once

#include <vector>

#include "workers/minlp/solvers/spatial/reformulation/auxiliaries.hpp"

namespace tourney::workers::minlp {

/// weight * base^2
struct Square {
  double weight = 0;
  Affine base;
};

/// Takes terms out of `sum` and returns squares that equal them:
///  - each block of products that is convex, if `pressed` has an upper end, or concave, if it has a
///    lower one. Tangents then relax it exactly, without branching.
///  - a x^2 + b x where x is unbounded, so that intervals can bound it.
std::vector<Square> take_squares(Affine& sum, Interval pressed, const Auxiliaries& auxiliaries);

}  // namespace tourney::workers::minlp
