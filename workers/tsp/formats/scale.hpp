#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "base/text/lines.hpp"
#include "workers/tsp/model/cities.hpp"

// Distances are whole numbers of 32 bits, so coordinates must be of a size that suits them. LKH's
// keyword SCALE gives a factor for those that are not.

namespace tourney::workers::tsp {

/// Returns the value of a SCALE keyword. Throws InputError for the current line unless it is a
/// positive number.
double read_scale(const Lines& lines, std::string_view value);

/// Returns the cities at these points, multiplied by `scale` if there is one. Throws InputError for
/// `line` if their distances are too large, or so small that rounding would destroy them.
Cities scaled_cities(const std::filesystem::path& file, std::size_t line, Metric metric,
                     std::vector<Point> points, std::optional<double> scale);

}  // namespace tourney::workers::tsp
