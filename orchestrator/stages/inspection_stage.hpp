#pragma once

#include <map>
#include <vector>

#include "orchestrator/campaign/instance_entries.hpp"
#include "orchestrator/farm/coordinator.hpp"
#include "results/record/results.hpp"

// The first stage of a campaign reads its instances on the workers, for their sizes and features.

namespace tourney::orchestrator {

/// Returns the names of the features of all the problem types among `listed`, each name once.
std::vector<std::string> feature_names(const std::vector<ListedInstance>& listed,
                                       const Catalogue& catalogue);

/// Returns a digest of all that decides an inspection apart from the file. Stored inspections are
/// used again only while it stays the same.
Digest digest_inspector(const std::vector<std::string>& feature_names, const Catalogue& catalogue);

/// Digests every file, inspects on the workers those that `earlier` does not have with that digest,
/// and drops the instances that are too large, whose sizes it returns by digest. Features are in
/// the order of `feature_names`. Throws Unfinished if the farm is stopped first.
std::map<Digest, double> inspect_instances(std::vector<ListedInstance>& listed,
                                           const Catalogue& catalogue, const Results& earlier,
                                           bool with_bound, Coordinator& coordinator);

}  // namespace tourney::orchestrator
