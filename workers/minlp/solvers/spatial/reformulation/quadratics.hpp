#pragma once

#include <vector>

#include "workers/minlp/solvers/spatial/reformulation/auxiliaries.hpp"

namespace tourney::workers::minlp {

/// A Square stands for weight * base^2.
struct Square {
  double weight = 0;
  Affine base;
};

/// Takes two kinds of terms out of `sum`, and returns squares that equal them:
/// - A block of products is taken if it is convex and `locked` has an upper end, or concave and
///   `locked` has a lower one. Tangents then relax it exactly, without branching.
/// - a x^2 + b x is taken if x is unbounded, so that intervals can bound it.
std::vector<Square> take_squares(Affine& sum, Interval locked, const Auxiliaries& auxiliaries);

}  // namespace tourney::workers::minlp
