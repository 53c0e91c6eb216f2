#pragma once

#include <filesystem>

#include "orchestrator/namespace.hpp"
#include "results/analysis/analysis.hpp"

// Commands that change a results file write its report through this.

namespace tourney::orchestrator {

/// Writes FILE.html beside FILE.h5 and says so. The results are safe by then, so a failure is only
/// a warning.
void report_beside(const Analysis& analysis, const std::filesystem::path& file);

}  // namespace tourney::orchestrator
