#pragma once

#include <string>
#include <vector>

#include "workers/requests/requests.hpp"
#include "workers/run/worker_context.hpp"

namespace tourney::workers {

/// One for each file. A file that crashes its reader is reported like
/// any other that cannot be read, and does not affect the rest.
std::vector<Inspection> inspect_files(const InspectRequest& request, WorkerContext& context);

/// One for each solution; none if the instance has gone or changed. A breakdown fails them all.
std::vector<Check> recheck_solutions(const RecheckRequest& request, WorkerContext& context);

}  // namespace tourney::workers
