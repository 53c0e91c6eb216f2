#pragma once

#include "orchestrator/farm/coordinator.hpp"
#include "results/record/results.hpp"

namespace tourney::orchestrator {

/// The margin closed on known families by a learner that is trained on what `seen` holds, and
/// judged on `truth`; `missing` if there is too little to learn from. Both have the same instances
/// and solvers, and the splits and the single best solver are those of `truth`. The workers must be
/// on this host.
double margin_on_truth(const Results& truth, const Results& seen, const std::string& learner,
                       Coordinator& coordinator);

}  // namespace tourney::orchestrator
