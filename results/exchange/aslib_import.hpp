#pragma once

#include "results/exchange/assembly.hpp"

// This file imports a scenario of ASlib, the standard format for algorithm selection (Bischl et
// al., 2016).

namespace tourney::results {

/// Reads the scenario's first performance measure, and its features, feature costs and folds.
/// Throws InputError if a required file is missing or any is malformed.
Imported import_aslib(const std::filesystem::path& folder);

}  // namespace tourney::results
