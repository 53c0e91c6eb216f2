#pragma once

#include <map>
#include <vector>

#include "orchestrator/campaign/instance_entries.hpp"
#include "orchestrator/farm/coordinator.hpp"
#include "results/record/results.hpp"

namespace tourney::orchestrator {

/// The features of all the problem families among `listed`, each name once.
std::vector<std::string> feature_names(const std::vector<ListedInstance>& listed,
                                       const Catalogue& catalogue);

/// Of all that decides an inspection, apart from the file.
Digest digest_inspector(const std::vector<std::string>& feature_names, const Catalogue& catalogue);

/// Digests every file, inspects on the workers those that `earlier` does not have with that digest,
/// and drops the instances that are too large, whose sizes it returns by digest. Features are in
/// the order of `feature_names`.
std::map<Digest, double> inspect_instances(std::vector<ListedInstance>& listed,
                                           const Catalogue& catalogue, const Results& earlier,
                                           bool with_bound, Coordinator& coordinator);

}  // namespace tourney::orchestrator
