#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>

#include "base/tables/table.hpp"

namespace tourney::base {

enum class TableFormat : std::uint8_t { table, csv, json, latex };

std::optional<TableFormat> parse_table_format(std::string_view name);

/// `table` is aligned and rounded, for people. `csv` and `json` keep every digit; JSON is an array
/// of objects, with null for a number that is infinite or missing. `latex` is a tabular for
/// the booktabs package, rounded like `table`.
void print_table(std::ostream& out, const Table& table, TableFormat format);

/// A cell as `table` shows it, less its star.
std::string shown_cell(const Column& column, std::size_t row);

/// One row as a JSON object, without its braces.
std::string json_members(const Table& table, std::size_t row);

/// `text` with control characters replaced, so that printing it cannot drive a terminal.
std::string printable(std::string_view text);

}  // namespace tourney::base
