#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include "orchestrator/namespace.hpp"
#include "workers/problem/catalogue.hpp"

// This file writes the first campaign file that `tourney init` gives a user to edit.

namespace tourney::orchestrator {

/// A StarterCampaign says what the new file covers.
struct StarterCampaign {
  std::string problem_type;
  std::size_t instances = 0;
  /// This is true if the folder has instances of other problem types too, which were left out.
  bool left_out_others = false;
};

/// Writes a campaign file for the problem type that `instance_folder` has most instances of. It
/// throws InputError if `file` exists, or if there is no such folder or it has no instances.
StarterCampaign write_starter_campaign(const std::filesystem::path& instance_folder,
                                       const std::filesystem::path& file,
                                       const Catalogue& catalogue);

}  // namespace tourney::orchestrator
