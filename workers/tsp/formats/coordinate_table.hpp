#pragma once

#include <filesystem>
#include <string_view>

#include "workers/tsp/formats/city_file.hpp"

// The reader of cities in a CSV file or a plain list of coordinates.

namespace tourney::workers::tsp {

/// Reads a table with one city on each line, bare or as a spreadsheet saves it. The cities are
/// numbered by their rows. `file` only names it in an InputError.
CityFile parse_coordinate_table(const std::filesystem::path& file, std::string_view text);

}  // namespace tourney::workers::tsp
