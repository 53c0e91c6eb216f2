#pragma once

#include <vector>

#include "results/record/judgement.hpp"
#include "workers/minlp/model/model.hpp"

// The independent check of a solver's point, on which every reported MINLP objective rests.

namespace tourney::workers::minlp {

/// Checks a point against every bound, integrality condition, constraint and ordered set, and
/// recomputes its objective and its largest violation. Solvers overstep bounds by a hair, which can
/// leave the domain of a root or a logarithm; such a point is moved onto its bounds if it passes
/// there, and its violation still counts the overstep.
Check verify_point(const Model& model, std::vector<double>& point, const Tolerances& tolerances);

}  // namespace tourney::workers::minlp
