#pragma once

#include <vector>

#include "workers/minlp/repair/choices.hpp"
#include "workers/minlp/repair/work_budget.hpp"

// Projects the origin onto a polyhedron, which is the subproblem in each of Newton's steps.

namespace tourney::workers::minlp::repair {

/// Holds ranges for a step and for linear functions of it. The units must be such that the origin
/// is about 1 outside.
struct Polyhedron {
  /// Each row must have length 1.
  std::vector<std::vector<Term>> rows;
  /// There is a range for each element of the step, and then one for each row. A row's range must
  /// have a finite end.
  std::vector<Range> ranges;
  /// A row that is missed by r costs r² ÷ its damping, so rows may depend on or contradict others.
  std::vector<double> damping;
};

/// An element of a projection that is less than this cannot be told from 0.
inline constexpr double projection_error = 1e-5;

/// Returns the shortest step into the polyhedron or, if that is not found, the last iterate, which
/// is finite. Throws Unrepairable if the budget runs out.
std::vector<double> project(const Polyhedron& polyhedron, WorkBudget& budget);

}  // namespace tourney::workers::minlp::repair
