#pragma once

#include <vector>

#include "workers/minlp/model/model.hpp"

// The first stage of a repair, which leaves a purely continuous problem.

namespace tourney::workers::minlp::repair {

/// A range includes both its ends.
struct Range {
  double lower = -infinity;
  double upper = infinity;

  [[nodiscard]] bool fixed() const { return lower == upper; }
};

/// Makes the discrete choices that are nearest to `point`: the integers, which semicontinuous
/// variables are off, and which members of an ordered set may be other than zero. Returns the range
/// that this leaves to each variable, and moves the point into it. Throws Unrepairable.
std::vector<Range> settle_choices(const Model& model, std::vector<double>& point);

}  // namespace tourney::workers::minlp::repair
