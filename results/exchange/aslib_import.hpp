#pragma once

#include "results/exchange/assembly.hpp"

namespace tourney::results {

/// An ASlib scenario's first performance measure, features, feature costs and folds.
Imported import_aslib(const std::filesystem::path& folder);

}  // namespace tourney::results
