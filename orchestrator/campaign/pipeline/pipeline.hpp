#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>
#include "orchestrator/farm/farm.hpp"
#include "results/analysis/analysis.hpp"

namespace tourney::orchestrator {

struct RunOptions {
  std::filesystem::path campaign;
  std::filesystem::path output;
  FarmOptions farm;
  bool dry_run = false;
  std::vector<std::string> retry;
  /// When the `launch` that started this began, in seconds since the Unix epoch; else 0.
  double launched = 0;

  [[nodiscard]] std::filesystem::path results() const {
    return output.empty() ? std::filesystem::path(campaign).replace_extension(".h5") : output;
  }
};
/// Says in a sentence what the campaign would run and cost, and changes nothing on disk. Throws
/// InputError for a fault in the campaign file.
std::string describe_campaign(const RunOptions& options, Farm& farm);

/// Takes a campaign from its file to its results: it inspects the instances, does the runs that are
/// missing, repairs points, learns a selector and saves it all. It then calls `present`, while it
/// still holds the results file. Throws Unfinished if it is stopped first, and nothing is lost by
/// that.
void perform_campaign(const RunOptions& options, Farm& farm,
                      const std::function<void(const Analysis&)>& present);

}  // namespace tourney::orchestrator
