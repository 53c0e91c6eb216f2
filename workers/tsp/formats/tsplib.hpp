#pragma once

#include <filesystem>
#include <string_view>

#include "workers/tsp/formats/city_file.hpp"

// The reader of TSPLIB's format (Reinelt, 1991).

namespace tourney::workers::tsp {

/// Tells whether the text has one of the keywords that every instance in TSPLIB's format needs.
bool is_tsplib(std::string_view text);

/// Reads a TSP or ATSP instance in TSPLIB's format. `file` only names it in an InputError.
CityFile parse_tsplib_file(const std::filesystem::path& file, std::string_view text);

/// Does the same, and returns only the cities.
inline Cities parse_tsplib(const std::filesystem::path& file, std::string_view text) {
  return parse_tsplib_file(file, text).cities;
}

}  // namespace tourney::workers::tsp
