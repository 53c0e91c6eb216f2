#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "workers/minlp/repair/choices.hpp"
#include "workers/minlp/repair/domains.hpp"
#include "workers/minlp/repair/work_budget.hpp"

// The values, slopes and rounding errors of a model's functions at a point.

namespace tourney::workers::minlp::repair {

/// One operation has at most this relative error.
inline constexpr double rounding_error = std::numeric_limits<double>::epsilon();
/// Models are written with 15 digits, so their equations may disagree by this share of their terms.
inline constexpr double data_error = 1e-14;

inline bool is_whole(double value) { return value == std::floor(value); }

/// Describes a constraint or the objective near a point, to first order.
struct Tangent {
  double value = 0;
  /// A change of the value within this range would meet the constraint.
  Range room;
  /// Only variables that may move have slopes. Where one is infinite, that of a short chord is
  /// used.
  std::vector<Term> slopes;
  /// The size is the sum of the terms' magnitudes, inner ones included. It has no floor, so the
  /// units of a model do not matter.
  double size = 0;

  [[nodiscard]] double violation() const { return std::max({0.0, room.lower, -room.upper}); }
  /// Returns about how large the rounding error of the value is.
  [[nodiscard]] double noise() const { return rounding_error * size; }
};

struct Linearisation {
  /// There is a row for each constraint, and then one for each domain. A row that is undefined has
  /// no slopes and unlimited room.
  std::vector<Tangent> rows;
  Tangent objective;
  /// It is true if every value is a finite number.
  bool defined = true;
};

/// Linearises the model and `domains` at `point`. Variables whose `ranges` are fixed count as
/// constants. Throws Unrepairable if the budget runs out.
Linearisation linearise(const Model& model, const std::vector<Range>& ranges,
                        const std::vector<Domain>& domains, const std::vector<double>& point,
                        WorkBudget& budget);

}  // namespace tourney::workers::minlp::repair
