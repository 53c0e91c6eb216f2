#pragma once

#include <optional>

#include "base/values/random.hpp"
#include "workers/minlp/solvers/spatial/search/bounding.hpp"

namespace tourney::workers::minlp {

/// Looks for a point of the relaxation of `box` whose integers are whole, starting from its
/// solution `point`. It gives up once the work reaches `work_limit`, and leaves another relaxation
/// loaded.
std::optional<Point> pump_feasibility(Bounder& bounder, const Box& box, const WarmStart& start,
                                      Point point, Random& random, double work_limit);

}  // namespace tourney::workers::minlp
