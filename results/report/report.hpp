#pragma once

#include <filesystem>

#include "results/report/run_list.hpp"

namespace tourney::results {

/// Writes one HTML file that needs no network, whole or not at all. The results must be arranged.
/// Throws InputError rather than replace a file that is not such a report.
void write_report(const Results& results, const Illustrator& illustrator,
                  const std::filesystem::path& file);

}  // namespace tourney::results
