#pragma once

#include "results/exchange/sheet.hpp"

// ARFF is Weka's format for tables, and the one that ASlib scenarios use.

namespace tourney::results {

/// Reads a dense ARFF file, whose attributes become the header. Throws InputError if the file is
/// malformed or sparse, or has no data.
Sheet read_arff(const std::filesystem::path& file);

/// Returns `text` as an ARFF value, quoted if need be. Text that a spreadsheet would run as a
/// formula is quoted too.
std::string arff_text(std::string_view text);

}  // namespace tourney::results
