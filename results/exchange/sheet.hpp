#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "results/namespace.hpp"

namespace tourney::results {

/// A table of text as it was read from a file, with what it takes to read its cells and blame them.
struct Sheet {
  struct Row {
    std::size_t line = 0;
    std::vector<std::string> cells;
  };

  std::filesystem::path file;
  Row header;
  /// Each as wide as the header.
  std::vector<Row> rows;
  /// Whether "1,5" is one and a half.
  bool decimal_comma = false;

  [[nodiscard]] std::size_t width() const { return header.cells.size(); }
  /// The column with the first of these names that is there, in any letter case.
  [[nodiscard]] std::optional<std::size_t> find(
      std::initializer_list<std::string_view> names) const;
  [[nodiscard]] std::size_t require(std::initializer_list<std::string_view> names) const;

  /// `missing` for an empty cell, '?', NA and the like; nothing if it is not a number.
  [[nodiscard]] std::optional<double> try_number(const Row& row, std::size_t column) const;
  [[nodiscard]] double number(const Row& row, std::size_t column) const;
  /// Refuses an empty cell.
  [[nodiscard]] const std::string& name(const Row& row, std::size_t column) const;
  [[nodiscard]] std::int64_t whole_number(const Row& row, std::size_t column) const;

  /// Sets `decimal_comma` from the numbers, and refuses ones that could be read in two ways.
  void settle_decimal_mark();
  /// Refuses a header with two columns of one name.
  void check_header() const;

  [[noreturn]] void fail(const Row& row, std::string_view cause) const;
};

/// The records of delimited text, with cells trimmed and unquoted, less those with no content.
/// `first_line` is the number of the text's first line.
std::vector<Sheet::Row> split_records(const std::filesystem::path& file, std::string_view text,
                                      char separator, char quote = '"', std::size_t first_line = 1);

}  // namespace tourney::results
