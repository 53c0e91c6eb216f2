#pragma once

#include <string>
#include <vector>

#include "tests/support/namespace.hpp"

namespace tourney::workers::minlp {

/// What AMPL's own library reads from an .nl file.
struct AmplReading {
  /// Lower and upper, for each variable and then each constraint.
  std::vector<double> bounds;
  /// Of each constraint, then of the objective if there is one; NaN where evaluation fails.
  std::vector<double> values;
};

AmplReading read_with_ampl(const std::string& file, std::vector<double> point);

/// The gradient of each constraint and then of the objective, dense, one after another.
std::vector<double> derivatives_by_ampl(const std::string& file, std::vector<double> point);

}  // namespace tourney::workers::minlp
