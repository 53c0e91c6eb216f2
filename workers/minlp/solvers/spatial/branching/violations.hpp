#pragma once

#include <vector>

#include "workers/minlp/solvers/spatial/relaxation/relaxation.hpp"

namespace tourney::workers::minlp {

/// An auxiliary that differs from its definition at the relaxation's point.
struct Violation {
  Index auxiliary;
  /// |w - f(x)| / (1 + |grad f(x)|)
  double distance;
  /// What the bound would gain without it, by the LP's multipliers.
  double cost;
  bool convex;
};

/// Those that make the point violate the model, or look better than it is.
std::vector<Violation> faults_of(const Reformulation& problem, const Relaxation& relaxation,
                                 const Box& box);

}  // namespace tourney::workers::minlp
