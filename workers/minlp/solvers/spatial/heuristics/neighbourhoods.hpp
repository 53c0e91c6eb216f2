#pragma once

#include <cstdint>

#include "base/values/random.hpp"
#include "workers/minlp/solvers/spatial/search/bounding.hpp"

namespace tourney::workers::minlp {

/// A neighbourhood is a part of the root's box that is small enough for a short search of its own.
enum class Neighbourhood : std::uint8_t {
  /// It keeps the integers on which the LP's point agrees with the incumbent. Without an incumbent,
  /// it keeps those that are whole.
  agreeing,
  /// It keeps the incumbent's integers, but for some that are close together in the constraints.
  nearby,
  /// It keeps enough continuous operands to make the nonconvex operators linear, and frees the
  /// integers.
  linear,
};

/// Narrows `box` to the neighbourhood, given the relaxation's point. It leaves at most `free_share`
/// of the integers free, except under `linear`. Returns false if that is empty or no smaller.
bool narrow_to(Neighbourhood neighbourhood, double free_share, Bounder& bounder, Box& box,
               const Point& point, Random& random);

}  // namespace tourney::workers::minlp
