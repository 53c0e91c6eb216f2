#pragma once

#include <filesystem>

#include "workers/requests/requests.hpp"
#include "workers/run/worker_context.hpp"

// What a run needs of its host. Each of these throws std::runtime_error if it is lacking, since the
// solver must not be blamed for that.

namespace tourney::workers {

/// Copies an instance into `folder`, unpacked and with the extension of its format, and returns the
/// copy's path. Characters that mean something to a shell become '_' in its name, so it is safe in
/// a user's own script too.
std::filesystem::path stage_instance(const ProblemSource& source, Digest content,
                                     const std::filesystem::path& folder,
                                     const WorkerContext& context);

void require_unchanged(const std::filesystem::path& file, Digest content,
                       const WorkerContext& context);

/// The disk must have room for a solution. If the solver's own files in `folder` fill it, they are
/// removed, and that is the solver's affair.
void require_room(const std::filesystem::path& folder);

}  // namespace tourney::workers
