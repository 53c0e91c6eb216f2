#pragma once

#include "workers/minlp/repair/polish.hpp"

// The last stage of a repair, which asks whether the repaired point's objective can be trusted.

namespace tourney::workers::minlp::repair {

/// Throws Unrepairable if the remaining violations, and those that rounding error can hide, may
/// make the objective too good by enough to matter to the audit. That is so at a cusp whose terms
/// cancel.
void require_certain_objective(const Model& model, const std::vector<Range>& ranges,
                               Iterate polished, WorkBudget& budget);

}  // namespace tourney::workers::minlp::repair
