#pragma once

#include <filesystem>

#include "results/record/results.hpp"

namespace tourney::results {

/// Writes the compared instances that have features as an ASlib scenario, and returns their number.
/// Throws InputError if there is none, or if that would replace a file from elsewhere.
std::size_t export_aslib(const Results& results, const std::filesystem::path& folder);

}  // namespace tourney::results
