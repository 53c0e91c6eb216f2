#pragma once

#include <filesystem>

#include "results/record/results.hpp"

// This file exports results to ASlib, the standard format for algorithm selection (Bischl et al.,
// 2016), so that other selectors can be tried on them.

namespace tourney::results {

/// Writes the compared instances that have features as an ASlib scenario, and returns their number.
/// Throws InputError if there are none, if ASlib cannot express the results, or if a file that
/// tourney did not write would be replaced.
std::size_t export_aslib(const Results& results, const std::filesystem::path& folder);

}  // namespace tourney::results
