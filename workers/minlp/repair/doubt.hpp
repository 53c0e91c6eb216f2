#pragma once

#include "workers/minlp/repair/polish.hpp"

namespace tourney::workers::minlp::repair {

/// Throws Unrepairable if the objective at a polished point may be too good by a fair share of a
/// contradiction, for what is left of the violations and for those that rounding error can hide.
/// That is so at a cusp whose terms cancel.
void require_certain_objective(const Model& model, const std::vector<Range>& ranges,
                               Iterate polished, Effort& effort);

}  // namespace tourney::workers::minlp::repair
