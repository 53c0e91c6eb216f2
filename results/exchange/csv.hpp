#pragma once

#include "results/exchange/sheet.hpp"

namespace tourney::results {

/// A table of at least two columns with a header, separated by commas, semicolons, tabs or bars.
/// Titles above the header, empty rows and empty columns are passed over.
Sheet read_csv(const std::filesystem::path& file);

}  // namespace tourney::results
