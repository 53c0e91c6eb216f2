#pragma once

#include <filesystem>

#include "orchestrator/farm/coordinator.hpp"
#include "results/study/results.hpp"

namespace tourney {

/// Validates the learners of `results.settings` on the workers, and sets `results.learning`, unless
/// that was learned from the same data and settings. The results must be arranged. The workers read
/// their matrices from a file beside `file`.
void learn(Results& results, const std::filesystem::path& file, Coordinator& coordinator);

/// Drops `results.learning` unless it was learned from the data and settings as they now are.
void drop_stale_learning(Results& results);

}  // namespace tourney
