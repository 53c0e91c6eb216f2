#pragma once

#include <optional>

#include "base/values/random.hpp"
#include "workers/minlp/solvers/spatial/search/bounding.hpp"

namespace tourney::workers::minlp {

/// Rounds one fractional integer after another, and solves the relaxation again each time. It
/// starts from the relaxation of `box`, whose solution `start` holds, and leaves another one
/// loaded. Returns a point with whole integers, or the last one if the work reaches `work_limit`.
std::optional<Point> dive_on_relaxation(Bounder& bounder, Box box, WarmStart start, Point point,
                                        Random& random, double work_limit);

struct NonlinearDive {
  Point point;
  /// The local solves took this many microseconds, by an estimate.
  double work = 0;
};

/// Does the same with local solves of the model itself, from a point near one of their optima. It
/// sees what the relaxation does not, and suits models with nonlinear equations. It narrows `box`.
NonlinearDive dive_on_model(Bounder& bounder, Box& box, Point point, double budget);

}  // namespace tourney::workers::minlp
