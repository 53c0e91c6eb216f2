#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "workers/minlp/repair/choices.hpp"
#include "workers/minlp/repair/domains.hpp"
#include "workers/minlp/repair/effort.hpp"

namespace tourney::workers::minlp::repair {

/// The relative error of one operation, at most.
inline constexpr double rounding_error = std::numeric_limits<double>::epsilon();
/// Models are written with 15 digits, so their equations may disagree by this share of their terms.
inline constexpr double data_error = 1e-14;

inline bool is_whole(double value) { return value == std::floor(value); }

/// A constraint or the objective, near a point.
struct Tangent {
  double value = 0;
  /// The changes of the value that would meet the constraint.
  Range room;
  /// By the variables that may move. Where a slope is infinite, that of a short chord stands in.
  std::vector<Term> slopes;
  /// The sum of the terms' magnitudes, inner ones included: the value's error is about
  /// `rounding_error` times this. It has no floor, so the units of a model do not matter.
  double size = 0;

  [[nodiscard]] double violation() const { return std::max({0.0, room.lower, -room.upper}); }
  [[nodiscard]] double noise() const { return rounding_error * size; }
};

struct Linearisation {
  /// One for each constraint, and then one for each domain. One that is undefined has no slopes and
  /// all the room there is.
  std::vector<Tangent> rows;
  Tangent objective;
  /// Whether every value is a finite number.
  bool defined = true;
};

Linearisation linearise(const Model& model, const std::vector<Range>& ranges,
                        const std::vector<Domain>& domains, const std::vector<double>& point,
                        Effort& effort);

}  // namespace tourney::workers::minlp::repair
