#pragma once

#include <filesystem>

#include "orchestrator/farm/coordinator.hpp"
#include "results/record/results.hpp"

namespace tourney::orchestrator {

/// Validates the learners and fits the selector on the workers, and sets `results.learning`, unless
/// that was learned from the same data and settings. The results must be arranged. The workers read
/// their matrices from a file beside `file`, and each uses `threads` cores.
void learn(Results& results, const LearnSettings& settings, const std::filesystem::path& file,
           Coordinator& coordinator, int threads);

/// In its own spelling. Throws InputError if there is no such learner.
std::string checked_learner(const std::string& name, const Catalogue& catalogue);

/// Drops `results.learning` unless it was learned from the data as they now are.
void drop_stale_learning(Results& results);

}  // namespace tourney::orchestrator
