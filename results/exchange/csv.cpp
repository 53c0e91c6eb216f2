#include "results/exchange/csv.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "base/text/input_error.hpp"
#include "base/text/input_file.hpp"
#include "base/text/lines.hpp"
#include "base/text/words.hpp"

namespace tourney::results {
namespace {

using Rows = std::vector<Sheet::Row>;

std::size_t filled_cells(const Sheet::Row& row) {
  return row.cells.size() - std::ranges::count(row.cells, "");
}

/// Up to its last cell with content.
std::size_t reach(const Sheet::Row& row) {
  return row.cells.rend() - std::find_if(row.cells.rbegin(), row.cells.rend(),
                                         [](const auto& cell) { return !cell.empty(); });
}

/// Where the header is under one separator, and how well the rest fits it.
struct Reading {
  char separator = ',';
  std::size_t header = 0;
  std::size_t fitting_rows = 0;
  std::size_t width = 0;
};

/// The header is the first row that names every column that is commonly used; the corner cell may
/// be empty, as R leaves it. A title has fewer cells.
Reading try_reading(const Rows& rows, char separator) {
  std::map<std::size_t, std::size_t> widths;
  for (const Sheet::Row& row : rows) ++widths[row.cells.size()];
  Reading reading{separator};
  for (const auto& [width, count] : widths) {
    if (width > 1 && count >= reading.fitting_rows) reading = {separator, 0, count, width};
  }
  std::size_t most_filled = 0;
  const auto filled = [&](const Sheet::Row& row) {
    return filled_cells(row) + (row.cells.front().empty() ? 1 : 0);
  };
  for (const Sheet::Row& row : rows) {
    if (row.cells.size() == reading.width) most_filled = std::max(most_filled, filled_cells(row));
  }
  const auto header = std::ranges::find_if(rows, [&](const Sheet::Row& row) {
    return !row.cells.front().starts_with('#') &&
           filled(row) >= std::max<std::size_t>(2, most_filled);
  });
  reading.header = header - rows.begin();
  if (header == rows.end()) reading.fitting_rows = 0;
  return reading;
}

/// Tries each separator on the first lines. A comma comes last, as it may be a decimal mark.
Reading choose_reading(const std::filesystem::path& file, std::string_view text) {
  Lines lines(file, text);
  while (lines.number() < 200 && lines.next()) {
  }
  const std::string_view opening = text.substr(0, text.size() - lines.rest().size());
  Reading best;
  std::optional<InputError> failure;
  for (const char separator : {'\t', ';', '|', ','}) {
    try {
      const Reading reading = try_reading(split_records(file, opening, separator), separator);
      if (reading.fitting_rows > best.fitting_rows) best = reading;
    } catch (const InputError& error) {
      failure = error;
    }
  }
  if (best.fitting_rows > 0) return best;
  if (failure) throw InputError(*failure);
  throw InputError(
      file, 1, "no table: it needs a header, and columns separated by commas, semicolons or tabs");
}

/// The first cell does not count, as it is a name.
bool has_number(const Sheet::Row& row) {
  return std::any_of(row.cells.begin() + 1, row.cells.end(), [](std::string cell) {
    std::ranges::replace(cell, ',', '.');
    return parse_number(cell).has_value();
  });
}

bool repeats_a_name(const Sheet::Row& row) {
  std::set<std::string> names(row.cells.begin(), row.cells.end());
  names.erase("");
  return names.size() < filled_cells(row);
}

/// pandas and Sparkle write a header of several rows, with gaps, for columns that have several
/// levels. Then the row that was taken for the header is one of those, or the first of the data.
void refuse_stacked_header(const std::filesystem::path& file, const Rows& rows,
                           Rows::const_iterator header) {
  const auto data = std::find_if(header, rows.end(), has_number);
  if (data == rows.end() || (data != header && !repeats_a_name(*header))) return;
  auto top = data;
  while (top != rows.begin() && top[-1].cells.size() == data->cells.size() &&
         !top[-1].cells.front().starts_with('#') && !has_number(top[-1])) {
    --top;
  }
  // A title does not reach the last column.
  top = std::find_if(top, data, [&](const Sheet::Row& row) { return reach(row) >= reach(*data); });
  if (data - top > 1) {
    throw InputError(file, top->line,
                     fmt::format("the header takes {} rows, down to line {}; it must be one row "
                                 "that names each column once",
                                 data - top, data[-1].line));
  }
  if (top != data && data == header) {
    throw InputError(file, top->line, "this header has gaps; it must name each column");
  }
}

void drop_empty_columns(Sheet& sheet) {
  for (std::size_t column = sheet.width(); column-- > 0;) {
    if (!sheet.header.cells[column].empty()) continue;
    const auto used = std::ranges::find_if(
        sheet.rows, [&](const Sheet::Row& row) { return !row.cells[column].empty(); });
    if (used == sheet.rows.end()) {
      const auto offset = static_cast<std::ptrdiff_t>(column);
      sheet.header.cells.erase(sheet.header.cells.begin() + offset);
      for (Sheet::Row& row : sheet.rows) row.cells.erase(row.cells.begin() + offset);
    } else if (column > 0) {
      sheet.fail(*used, fmt::format("column {} has a value but no heading", column + 1));
    }
  }
}

}  // namespace

Sheet read_csv(const std::filesystem::path& file) {
  const std::string text = read_text(file);
  const Reading reading = choose_reading(file, text);
  Rows rows = split_records(file, text, reading.separator);
  const auto header = rows.begin() + static_cast<std::ptrdiff_t>(reading.header);
  refuse_stacked_header(file, rows, header);
  Sheet sheet{file, *header, {std::move_iterator(header + 1), std::move_iterator(rows.end())}};
  std::erase_if(sheet.rows, [&](const Sheet::Row& row) {
    return row.cells == sheet.header.cells ||
           (row.cells.front().starts_with('#') && row.cells.size() != sheet.width());
  });
  for (Sheet::Row& row : sheet.rows) {
    if (reach(row) > sheet.width() || row.cells.size() < reach(sheet.header)) {
      sheet.fail(row,
                 fmt::format("{} cells, but the header on line {} has {}{}", row.cells.size(),
                             sheet.header.line, sheet.width(),
                             reading.separator == ',' && row.cells.size() > sheet.width()
                                 ? "; numbers with a decimal comma need semicolons between them"
                                 : ""));
    }
    row.cells.resize(sheet.width());
  }
  if (sheet.rows.empty()) sheet.fail(sheet.header, "the table has a header but no rows");
  drop_empty_columns(sheet);
  sheet.check_header();
  sheet.settle_decimal_mark();
  return sheet;
}

}  // namespace tourney::results
