#pragma once

#include <filesystem>
#include <string_view>

#include "workers/tsp/model/cities.hpp"

// The entry point for reading a TSP instance, in any of its formats.

namespace tourney::workers::tsp {

/// Larger instances are refused, so that a mistyped DIMENSION cannot exhaust the memory.
inline constexpr int max_cities = 10'000'000;

/// Holds what a file says about an instance.
struct CityFile {
  Cities cities;
  /// It is true if a program that knows only TSPLIB's own definition reads the same problem.
  bool standard = false;
  /// It is true if a program that ignores SCALE reads other distances.
  bool rescaled = false;
  /// This is the value of the keyword SALESMEN or VEHICLES.
  double salesmen = 1;
};

/// Reads TSPLIB's format or a table of coordinates, whichever the text is. `file` only names it in
/// an InputError.
CityFile parse_city_file(const std::filesystem::path& file, std::string_view text);

}  // namespace tourney::workers::tsp
