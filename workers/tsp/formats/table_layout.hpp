#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "workers/tsp/model/cities.hpp"

namespace tourney::workers::tsp {

/// How a table of coordinates is laid out, as far as its first lines show.
struct TableLayout {
  /// Throws InputError if the text has no such table, or if it could be read in two ways.
  TableLayout(const std::filesystem::path& file, std::string_view text);

  /// The cells of a line, trimmed and unquoted; none if it is empty or a comment.
  [[nodiscard]] std::vector<std::string_view> cells(std::string_view line) const;

  /// A space stands for any run of blanks.
  char separator = ' ';
  /// The line of the first city.
  std::size_t first_line = 0;
  std::size_t width = 0;
  /// The columns of the two or three coordinates.
  std::vector<std::size_t> axes;
  /// A column that must count up, as nothing else shows that it is not a coordinate.
  std::optional<std::size_t> counter;
  Metric metric = Metric::euclidean;
  /// What the lines above the table say: its number of cities, and its SCALE.
  std::optional<double> size;
  std::optional<double> scale;
};

bool has_open_quote(std::string_view line);
inline constexpr std::string_view open_quote_fault =
    "a quotation mark is not closed; each city must be on one line";

/// The finite number in a cell, which may have a decimal comma.
std::optional<double> cell_number(std::string_view cell);

}  // namespace tourney::workers::tsp
