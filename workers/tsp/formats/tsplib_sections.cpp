#include "workers/tsp/formats/tsplib_sections.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "base/text/input_error.hpp"
#include "workers/tsp/formats/scale.hpp"

namespace tourney::workers::tsp {
namespace {

City city_numbered(const TsplibHeader& header, double number, std::size_t line) {
  const double index = number - header.first_city;
  if (index < 0 || index >= header.size || index != std::floor(index)) {
    throw InputError(
        header.file, line,
        fmt::format("city {} is not among {} to {}, as DIMENSION is {}", number, header.first_city,
                    header.first_city + header.size - 1, header.size));
  }
  return static_cast<City>(index);
}

}  // namespace

bool unnumbered(const std::vector<NodeRow>& rows, const WeightType& type) {
  // Rows that count up in their first column have lost a coordinate, and not their numbers.
  const auto out_of_step = [](const NodeRow& row, const NodeRow& next) {
    return next.numbers[0] != row.numbers[0] + 1;
  };
  return std::ranges::all_of(rows, [&](const NodeRow& row) { return row.count == type.axes; }) &&
         std::ranges::adjacent_find(rows, out_of_step) != rows.end();
}

Cities cities_from_nodes(const TsplibHeader& header, const WeightType& type,
                         const std::vector<NodeRow>& rows) {
  const std::size_t first = unnumbered(rows, type) ? 0 : 1;
  std::vector<Point> points(header.size);
  std::vector<bool> seen(header.size);
  for (std::size_t row_index = 0; row_index < rows.size(); ++row_index) {
    const auto& [numbers, count, line] = rows[row_index];
    if (count - first != type.axes) {
      throw InputError(header.file, line,
                       fmt::format("EDGE_WEIGHT_TYPE needs a city's number and {} coordinates, but "
                                   "this line has {} numbers",
                                   type.axes, count));
    }
    const std::size_t city = first == 0 ? row_index : city_numbered(header, numbers[0], line);
    if (seen[city]) {
      throw InputError(header.file, line, fmt::format("city {} is listed twice", numbers[0]));
    }
    seen[city] = true;
    points[city] = {numbers[first], numbers[first + 1], numbers[first + 2]};
  }
  const auto scale = header.scale || type.scale == 1 ? header.scale : type.scale;
  return scaled_cities(header.file, rows.front().line, type.metric, std::move(points), scale);
}

Cities cities_from_weights(const TsplibHeader& header, Layout layout, const Section& weights) {
  const auto size = static_cast<std::size_t>(header.size);
  const bool full = layout.lower && layout.upper;
  const std::size_t needed = size * (size - 1) / (full ? 1 : 2) + (layout.diagonal ? size : 0);
  if (weights.numbers.size() != needed) {
    throw InputError(
        header.file, weights.last_line,
        fmt::format("DIMENSION {} needs {} numbers in this EDGE_WEIGHT_FORMAT, but "
                    "EDGE_WEIGHT_SECTION has {}{}",
                    size, needed, weights.numbers.size(),
                    weights.numbers.size() < needed ? "; is the file truncated?" : ""));
  }
  std::vector<Distance> matrix(size * size);
  auto next = weights.numbers.begin();
  for (std::size_t row = 0; row < size; ++row) {
    for (std::size_t column = 0; column < size; ++column) {
      if (!(column < row ? layout.lower : column > row ? layout.upper : layout.diagonal)) continue;
      const double weight = header.scale ? std::round(*header.scale * *next++) : *next++;
      if (row == column) continue;
      const bool whole = weight == std::floor(weight);
      if (!whole || std::abs(weight) > std::numeric_limits<Distance>::max()) {
        throw InputError(
            header.file, weights.last_line,
            fmt::format("the distance from {} to {} is {}; it must be a whole number that fits 32 "
                        "bits{}",
                        row + 1, column + 1, weight,
                        whole ? "" : ", so add a line such as 'SCALE: 1000' to the header"));
      }
      matrix[row * size + column] = static_cast<Distance>(weight);
      if (!full) matrix[column * size + row] = static_cast<Distance>(weight);
    }
  }
  return {header.size, std::move(matrix)};
}

std::vector<std::pair<City, City>> fixed_edges_from(const TsplibHeader& header,
                                                    const Section& section) {
  std::span<const double> ends = section.numbers;
  while (!ends.empty() && ends.back() == -1) ends = ends.first(ends.size() - 1);
  if (ends.size() % 2 != 0) {
    throw InputError(header.file, section.last_line, "a fixed edge lacks its second city");
  }
  std::vector<std::pair<City, City>> edges;
  for (std::size_t end = 0; end < ends.size(); end += 2) {
    edges.emplace_back(city_numbered(header, ends[end], section.last_line),
                       city_numbered(header, ends[end + 1], section.last_line));
  }
  return edges;
}

}  // namespace tourney::workers::tsp
