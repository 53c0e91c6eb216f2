#pragma once

#include <filesystem>

#include "orchestrator/farm/coordinator.hpp"
#include "results/analysis/analysis.hpp"
#include "results/record/results.hpp"

namespace tourney::orchestrator {

/// Validates the learners and fits the selector on the workers, and sets `results.learning`, unless
/// that was learned from the same data and settings. `analysis` must describe `results` at the
/// limits that `settings` give. The workers read their matrices from a file beside `file`, and each
/// uses `threads` cores.
void learn(Results& results, const Analysis& analysis, const LearnSettings& settings,
           const std::filesystem::path& file, Coordinator& coordinator, int threads);

/// Drops `results.learning` unless it was learned from the data as they now are.
void drop_stale_learning(Results& results);

}  // namespace tourney::orchestrator
