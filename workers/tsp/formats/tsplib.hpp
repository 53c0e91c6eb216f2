#pragma once

#include <filesystem>
#include <string_view>

#include "workers/tsp/formats/city_file.hpp"

namespace tourney::workers::tsp {

/// Whether the text has one of the keywords that no instance in TSPLIB's format can do without.
bool is_tsplib(std::string_view text);

/// Reads a TSP or ATSP instance in TSPLIB's format. `file` only names it in an InputError.
CityFile parse_tsplib_file(const std::filesystem::path& file, std::string_view text);

inline Cities parse_tsplib(const std::filesystem::path& file, std::string_view text) {
  return parse_tsplib_file(file, text).cities;
}

}  // namespace tourney::workers::tsp
