#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/values/units.hpp"

namespace tourney::base {

using TextCells = std::vector<std::string>;
using RealCells = std::vector<double>;
using IntegerCells = std::vector<std::int64_t>;

struct Column {
  std::string name;
  std::string unit;
  std::variant<TextCells, RealCells, IntegerCells> cells;
  /// Empty, or for each row whether capped runs affect it. Tables for people show a star.
  std::vector<bool> marks = {};
};

/// Equally long columns: what `show` prints and what a group of the results file holds.
struct Table {
  std::vector<Column> columns;

  [[nodiscard]] std::size_t rows() const;
  /// Null if there is no such column.
  [[nodiscard]] const Column* find(std::string_view name) const;
  /// The named columns, in that order; names it lacks are passed over.
  [[nodiscard]] Table select(const std::vector<std::string>& names) const&;
  [[nodiscard]] Table select(const std::vector<std::string>& names) &&;
  /// The rows whose flag is set.
  [[nodiscard]] Table where(const std::vector<bool>& kept) const;
  /// Gives the named columns the mark for their next row.
  void mark(std::initializer_list<std::string_view> names, bool censored);
};

// How each type stands in a cell.
inline std::string to_cell(const std::string& text) { return text; }
std::string to_cell(const std::vector<std::string>& words);
std::string to_cell(const std::map<std::string, std::string>& settings);
inline double to_cell(double number) { return number; }
inline double to_cell(Seconds time) { return time.count(); }
inline std::int64_t to_cell(Bytes bytes) { return bytes.count; }
std::int64_t to_cell(std::integral auto number) { return static_cast<std::int64_t>(number); }

inline void from_cell(const std::string& cell, std::string& text) { text = cell; }
void from_cell(const std::string& cell, std::vector<std::string>& words);
void from_cell(const std::string& cell, std::map<std::string, std::string>& settings);
inline void from_cell(double cell, double& number) { number = cell; }
inline void from_cell(double cell, Seconds& time) { time = Seconds(cell); }
inline void from_cell(std::int64_t cell, Bytes& bytes) { bytes.count = cell; }
template <std::integral Number>
void from_cell(std::int64_t cell, Number& number) {
  number = static_cast<Number>(cell);
}

template <class Value>
using CellsOf = std::vector<decltype(to_cell(std::declval<Value>()))>;

/// Makes a table of `rows`. `layout(row, field)` calls `field(name, value[, unit])` once for each
/// column, the same columns for every row; it is also called on a default row, to name them.
template <class Row, class Layout>
Table tabulate(const std::vector<Row>& rows, const Layout& layout) {
  Table table;
  const Row blank{};
  layout(blank, [&]<class Value>(std::string_view name, const Value&, std::string_view unit = "") {
    CellsOf<Value> cells;
    cells.reserve(rows.size());
    table.columns.push_back({std::string(name), std::string(unit), std::move(cells)});
  });
  for (const Row& row : rows) {
    auto column = table.columns.begin();
    layout(row, [&]<class Value>(std::string_view, const Value& value, std::string_view = "") {
      std::get<CellsOf<Value>>((column++)->cells).push_back(to_cell(value));
    });
  }
  return table;
}

/// The inverse of tabulate, into `rows`. A field that has no column keeps its value.
template <class Row, class Layout>
void fill_rows(const Table& table, std::vector<Row>& rows, const Layout& layout) {
  rows.resize(table.rows());
  std::vector<const Column*> columns;
  Row blank{};
  layout(blank, [&](std::string_view name, auto&, std::string_view = "") {
    columns.push_back(table.find(name));
  });
  for (std::size_t index = 0; index < rows.size(); ++index) {
    auto column = columns.begin();
    layout(rows[index], [&]<class Value>(std::string_view, Value& value, std::string_view = "") {
      if (const Column* found = *column++) {
        from_cell(std::get<CellsOf<Value>>(found->cells).at(index), value);
      }
    });
  }
}

}  // namespace tourney::base
