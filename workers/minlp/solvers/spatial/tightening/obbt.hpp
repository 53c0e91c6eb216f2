#pragma once

#include "workers/minlp/solvers/spatial/search/bounding.hpp"

namespace tourney::workers::minlp {

/// Minimises and maximises each operand of a nonconvex operator over the loaded relaxation, among
/// the points that beat the incumbent, until the bounder's work reaches `work_limit`. Returns false
/// if the box can be pruned. The relaxation must be loaded again afterwards.
bool tighten_by_optimising(Bounder& bounder, Box& box, double work_limit);

}  // namespace tourney::workers::minlp
