#pragma once

#include "workers/minlp/repair/polish.hpp"

namespace tourney::minlp::repair {

/// By how much the objective at a polished point may be too good, to first order, for what is left
/// of the violations and for those that rounding error can hide. It is large at a cusp whose terms
/// cancel.
double objective_doubt(Sense sense, const std::vector<Range>& ranges, const Iterate& polished,
                       Effort& effort);

}  // namespace tourney::minlp::repair
