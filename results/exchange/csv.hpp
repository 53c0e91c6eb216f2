#pragma once

#include "results/exchange/sheet.hpp"

// This file reads CSV as people and spreadsheets really save it.

namespace tourney::results {

/// Reads a table with a header and at least two columns, separated by commas, semicolons, tabs or
/// bars. Titles above the header, empty rows and empty columns are skipped. Throws InputError if
/// the file has no such table, or if it could be read in more than one way.
Sheet read_csv(const std::filesystem::path& file);

}  // namespace tourney::results
