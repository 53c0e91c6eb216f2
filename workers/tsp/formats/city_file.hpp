#pragma once

#include <filesystem>
#include <string_view>

#include "workers/tsp/model/cities.hpp"

namespace tourney::workers::tsp {

inline constexpr int max_cities = 10'000'000;

/// What a file says about an instance.
struct CityFile {
  Cities cities;
  /// Whether a program that knows only TSPLIB's own definition reads the same problem from it.
  bool standard = false;
  /// Whether a program that passes over SCALE reads other distances from it.
  bool rescaled = false;
  /// As its SALESMEN or VEHICLES keyword says.
  double salesmen = 1;
};

/// Reads TSPLIB's format or a table of coordinates, whichever the text is. `file` only names it in
/// an InputError.
CityFile parse_city_file(const std::filesystem::path& file, std::string_view text);

}  // namespace tourney::workers::tsp
