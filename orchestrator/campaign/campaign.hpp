#pragma once

#include <filesystem>
#include <vector>

#include "orchestrator/campaign/instance_entries.hpp"
#include "orchestrator/campaign/solver_resolution.hpp"
#include "results/record/settings.hpp"

namespace tourney::orchestrator {

inline constexpr std::size_t max_runs = 20'000'000;

/// A campaign file, checked, with its files and programs found.
struct Campaign {
  Settings settings;
  /// The file as it was written, with digests in place of the values under `env`.
  std::string text;
  std::vector<ListedInstance> instances;
  std::vector<Solver> solvers;
};

/// Throws InputError, with the line, for anything wrong in the file. Reads no instance.
Campaign read_campaign(const std::filesystem::path& file, const Catalogue& catalogue);

}  // namespace tourney::orchestrator
