#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "workers/tsp/cities.hpp"

namespace tourney::tsp {

inline constexpr int most_cities = 10'000'000;

/// Reads a TSP or ATSP instance in TSPLIB's format. `file` only names it in an InputError.
Cities parse_tsplib(const std::filesystem::path& file, std::string_view text);

}  // namespace tourney::tsp
