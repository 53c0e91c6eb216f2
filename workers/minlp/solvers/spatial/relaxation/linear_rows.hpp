#pragma once

#include "workers/minlp/solvers/spatial/relaxation/duality.hpp"

namespace tourney::workers::minlp {

/// Returns the variables that the LP has a column for. A sum that no other definition uses needs
/// none, since its bounds can be the range of its row.
std::vector<Index> lp_columns(const Reformulation& problem);

/// Returns a row for each sum that needs one in `box`. Coefficients of integers that are larger
/// than the box requires, as a big M often is, are reduced.
Rows linear_rows(const Reformulation& problem, const Box& box);

}  // namespace tourney::workers::minlp
