#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "workers/tsp/model/cities.hpp"

// Works out which lines and columns of a table hold the cities.

namespace tourney::workers::tsp {

/// Describes how a table of coordinates is laid out, as far as its first lines show.
struct TableLayout {
  /// Throws InputError if the text has no such table, or if it could be read in two ways.
  TableLayout(const std::filesystem::path& file, std::string_view text);

  /// Returns the cells of a line, trimmed and unquoted. An empty line or a comment has none.
  [[nodiscard]] std::vector<std::string_view> cells(std::string_view line) const;

  /// A space stands for any run of blanks.
  char separator = ' ';
  /// The first city is on this line, counted from 1.
  std::size_t first_line = 0;
  std::size_t width = 0;
  /// These columns hold the two or three coordinates.
  std::vector<std::size_t> axes;
  /// This column must count up, as nothing else shows that it is not a coordinate.
  std::optional<std::size_t> counter;
  Metric metric = Metric::euclidean;
  /// The lines above the table may give its number of cities and its SCALE.
  std::optional<double> size;
  std::optional<double> scale;
};

bool has_open_quote(std::string_view line);
inline constexpr std::string_view open_quote_fault =
    "a quotation mark is not closed; each city must be on one line";

/// Returns the finite number in a cell, which may have a decimal comma, or nothing.
std::optional<double> cell_number(std::string_view cell);

}  // namespace tourney::workers::tsp
