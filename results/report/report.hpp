#pragma once

#include <filesystem>

#include "results/analysis/analysis.hpp"
#include "results/report/run_list.hpp"

namespace tourney::results {

/// Writes one HTML file that needs no network, whole or not at all.
/// Throws InputError rather than replace a file that is not such a report.
void write_report(const Analysis& analysis, const Illustrator& illustrator,
                  const std::filesystem::path& file);

}  // namespace tourney::results
