#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/values/units.hpp"

// A table is the common form of what `show` prints and what the results file holds. This file also
// converts between tables and vectors of structs.

namespace tourney::base {

using TextCells = std::vector<std::string>;
using RealCells = std::vector<double>;
using IntegerCells = std::vector<std::int64_t>;

struct Column {
  std::string name;
  std::string unit;
  std::variant<TextCells, RealCells, IntegerCells> cells;
  /// This says for each row whether capped runs affect it, which tables for people show with a
  /// star. It is empty if the column has no marks.
  std::vector<bool> marks = {};
};

/// A table is a list of columns of equal length.
struct Table {
  std::vector<Column> columns;

  [[nodiscard]] std::size_t rows() const;
  /// Returns the column called `name`, or null if there is none.
  [[nodiscard]] const Column* find(std::string_view name) const;
  /// Returns the named columns in the order given. Names that the table lacks are skipped.
  [[nodiscard]] Table select(const std::vector<std::string>& names) const&;
  [[nodiscard]] Table select(const std::vector<std::string>& names) &&;
  /// Returns the rows for which `kept` is true. It needs one flag for each row.
  [[nodiscard]] Table where(const std::vector<bool>& kept) const;
  /// Appends a mark to each named column. Call it once for each row, in order.
  void mark(std::initializer_list<std::string_view> names, bool censored);
};

// to_cell() converts a value to one of the three types of cell, and from_cell() converts it back.
// Lists and maps are joined with spaces, so their items must not contain any. To put another type
// in a table, overload both functions in that type's namespace.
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

/// Returns a table of `rows`. `layout(row, field)` must call `field(name, value[, unit])` once for
/// each column, in the same order for every row. It is first called on a default row, to learn the
/// columns' names and types.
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

/// Reads `table` into `rows`, as the inverse of tabulate(). A field that has no column keeps its
/// value, which lets a file be read that was written before the field existed.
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
