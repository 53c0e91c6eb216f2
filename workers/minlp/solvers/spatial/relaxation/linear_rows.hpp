#pragma once

#include "workers/minlp/solvers/spatial/relaxation/duality.hpp"

namespace tourney::workers::minlp {

/// The variables that the LP has a column for: all but the sums that nothing uses, whose rows say
/// all there is to say.
std::vector<Index> lp_columns(const Reformulation& problem);

/// A row for each sum that needs one in `box`. Coefficients of integers that are larger than the
/// box requires, as a big M often is, are reduced.
Rows linear_rows(const Reformulation& problem, const Box& box);

}  // namespace tourney::workers::minlp
