#pragma once

#include "results/exchange/sheet.hpp"

namespace tourney::results {

/// A dense ARFF file; its attributes are the header.
Sheet read_arff(const std::filesystem::path& file);

/// A name as an ARFF value. One that a spreadsheet would run is quoted too, which keeps it text.
std::string arff_text(std::string_view text);

}  // namespace tourney::results
