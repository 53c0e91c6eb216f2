#pragma once

#include "workers/minlp/solvers/spatial/reformulation/reformulation.hpp"

namespace tourney::workers::minlp {

/// Returns the same problem in units that suit the tolerances of the LP and NLP solvers. Only what
/// is far out of scale changes, and never an integer or the objective's value. Dual bounds are
/// valid whatever the units.
Reformulation in_natural_units(Reformulation problem, const Model& model);

}  // namespace tourney::workers::minlp
