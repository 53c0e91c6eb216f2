#pragma once

#include <vector>

#include "workers/minlp/repair/choices.hpp"
#include "workers/minlp/repair/effort.hpp"

namespace tourney::workers::minlp::repair {

/// Ranges for a step and for linear functions of it, in units in which the origin is about 1
/// outside.
struct Polyhedron {
  /// Each has length 1.
  std::vector<std::vector<Term>> rows;
  /// One for each element of the step, and then one for each row. A row has a finite end.
  std::vector<Range> ranges;
  /// A row that is missed by r costs r² ÷ its damping, so rows may depend on or contradict others.
  std::vector<double> damping;
};

/// An element of a projection that is less than this is not told from 0.
inline constexpr double projection_error = 1e-5;

/// The shortest step into the polyhedron. If it is not found, the last guess, which is finite.
std::vector<double> project(const Polyhedron& polyhedron, Effort& effort);

}  // namespace tourney::workers::minlp::repair
