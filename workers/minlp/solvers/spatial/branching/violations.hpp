#pragma once

#include <vector>

#include "workers/minlp/solvers/spatial/relaxation/relaxation.hpp"

namespace tourney::workers::minlp {

/// A Violation is an auxiliary w that differs from its definition f(x) at the relaxation's point.
struct Violation {
  Index auxiliary;
  /// The distance from the graph of f is estimated as |w - f(x)| / (1 + |grad f(x)|).
  double distance;
  /// The LP's multipliers predict that the bound would gain this much without the violation.
  double cost;
  /// A convex violation can be mended by tangents alone.
  bool convex;
};

/// Returns the violations that make the point infeasible for the model, or make it look better than
/// it is.
std::vector<Violation> violations_of(const Reformulation& problem, const Relaxation& relaxation,
                                     const Box& box);

}  // namespace tourney::workers::minlp
