#include "workers/tsp/formats/table_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>
#include <string>

#include "base/text/input_error.hpp"
#include "base/text/lines.hpp"
#include "base/text/words.hpp"
#include "workers/tsp/formats/scale.hpp"
#include "workers/tsp/formats/tsplib_keywords.hpp"

// The layout is inferred from the first lines. The separator is the one that makes most of them
// into rows of one width with two numbers or more. Lines above the first such row are a title, a
// count, a SCALE or headings. Headings name the coordinates' columns; without them the count of
// numbers does.

namespace tourney::workers::tsp {
namespace {

using Cells = std::vector<std::string_view>;

/// This is far more lines than any title takes, so most of them are cities.
constexpr std::size_t lines_to_survey = 200;

Cells split_row(std::string_view line, char separator) {
  const bool blanks = separator == ' ';
  if (blanks) line = line.substr(0, line.find(" #"));
  Cells cells;
  bool quoted = false;
  std::size_t start = 0;
  for (std::size_t end = 0; end <= line.size(); ++end) {
    if (end < line.size()) {
      if (line[end] == '"') quoted = !quoted;
      if (quoted || (line[end] != separator && !(blanks && line[end] == '\t'))) continue;
    }
    std::string_view cell = trim(line.substr(start, end - start));
    start = end + 1;
    if (blanks && cell.empty()) continue;
    if (cell.size() >= 2 && cell.starts_with('"') && cell.ends_with('"')) {
      cell = trim(cell.substr(1, cell.size() - 2));
    }
    cells.push_back(cell);
  }
  if (std::ranges::all_of(cells, &std::string_view::empty)) cells.clear();
  return cells;
}

std::vector<std::size_t> numeric_columns(const Cells& cells) {
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < cells.size(); ++column) {
    if (cell_number(cells[column])) columns.push_back(column);
  }
  return columns;
}

/// Returns the axis that a heading such as "X", "x_coord" or "Latitude (deg)" names, or "".
std::string_view axis_named(std::string_view heading) {
  static const std::map<std::string, std::string_view> axes{
      {"x", "x"},      {"easting", "x"}, {"y", "y"},          {"northing", "y"},
      {"z", "z"},      {"lat", "lat"},   {"latitude", "lat"}, {"lon", "lon"},
      {"long", "lon"}, {"lng", "lon"},   {"longitude", "lon"}};
  std::string name = lower_case(heading.substr(0, heading.find_first_of("([")));
  std::erase_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; });
  for (const std::string_view filler : {"coordinate", "coord", "position", "pos"}) {
    if (const auto position = name.find(filler); position != std::string::npos) {
      name.erase(position, filler.size());
    }
  }
  const auto found = axes.find(name);
  return found == axes.end() ? "" : found->second;
}

class LayoutSurvey {
 public:
  LayoutSurvey(const std::filesystem::path& file, std::string_view text, TableLayout& layout)
      : file_(file), text_(text), layout_(layout) {
    Lines lines(file, text);
    while (opening_.size() < lines_to_survey) {
      const auto line = lines.next();
      if (!line) break;
      opening_.push_back(*line);
    }
  }

  void survey() {
    choose_separator();
    const std::size_t heading_line = read_preamble();
    const Cells first = layout_.cells(opening_[layout_.first_line - 1]);
    if (has_open_quote(opening_[layout_.first_line - 1]))
      fail(layout_.first_line, open_quote_fault);
    if (heading_line == 0 || !choose_named_axes(heading_line)) choose_unnamed_axes(first);
  }

 private:
  [[noreturn]] void fail(std::size_t line, std::string_view cause) const {
    throw InputError(file_, line, cause);
  }

  /// Takes the separator and the width that make most lines into rows with two numbers or more. A
  /// comma comes last, as it may be a decimal mark.
  void choose_separator() {
    std::size_t max_rows = 0;
    char best = ' ';
    for (const char separator : {'\t', ';', '|', ' ', ','}) {
      layout_.separator = separator;
      std::map<std::size_t, std::size_t> widths;
      for (const std::string_view line : opening_) {
        const Cells cells = layout_.cells(line);
        if (numeric_columns(cells).size() < 2 || ++widths[cells.size()] <= max_rows) continue;
        max_rows = widths[cells.size()];
        best = separator;
        layout_.width = cells.size();
      }
    }
    if (max_rows == 0) {
      fail(1,
           "this is neither a TSPLIB file, as it has no DIMENSION, nor a table with two "
           "coordinates on each line");
    }
    layout_.separator = best;
  }

  [[nodiscard]] Cells headings(std::string_view line) const {
    if (trim(line).starts_with("# ")) line = trim(line).substr(2);
    return split_row(line, layout_.separator);
  }

  /// Tells whether these cells are headings. A single name of an axis may be a word of a title,
  /// unless it is x or y above a column.
  [[nodiscard]] bool names_axes(const Cells& names) const {
    const auto count = [&](std::string_view axis) {
      return std::ranges::count(names, axis, axis_named);
    };
    return std::ssize(names) - count("") >= 2 ||
           (names.size() == layout_.width && count("x") + count("y") > 0);
  }

  /// Finds the first city, and returns the line of the headings or else 0. A line that may be a
  /// damaged city counts as the first, so that it is refused and not taken for a title.
  std::size_t read_preamble() {
    std::size_t heading_line = 0;
    std::size_t damaged_line = 0;
    for (Lines lines(file_, text_); const auto line = lines.next();) {
      const Cells cells = layout_.cells(*line);
      const std::size_t numbers = numeric_columns(cells).size();
      const auto filled = cells.size() - std::ranges::count(cells, "");
      const KeywordLine keyword(line->substr(0, line->find_last_not_of(" \t,;|") + 1));
      if (keyword.key == "SCALE" && (keyword.labelled || parse_number(keyword.value))) {
        layout_.scale = read_scale(lines, keyword.value);
      } else if (numbers >= 2 && cells.size() == layout_.width) {
        if (heading_line == 0 && numbers_its_columns(cells, lines.number())) continue;
        layout_.first_line = damaged_line != 0 ? damaged_line : lines.number();
        break;
      } else if (names_axes(headings(*line))) {
        heading_line = lines.number();
        damaged_line = 0;
      } else if (numbers == 1 && filled == 1 && heading_line == 0 && !layout_.size) {
        layout_.size = cell_number(cells[numeric_columns(cells).front()]);
      } else if (damaged_line == 0 && !cells.empty() &&
                 (has_open_quote(*line) ||
                  (numbers > 0 &&
                   (numbers == filled || cells.size() == layout_.width || heading_line != 0)))) {
        damaged_line = lines.number();
      }
    }
    if (layout_.first_line == 0) fail(1, "the table has no cities");
    return heading_line;
  }

  /// pandas heads columns that have no names with 0 and 1. Without its empty corner cell, that line
  /// looks like a city, and can be told from one only if all other coordinates have a fraction.
  [[nodiscard]] bool numbers_its_columns(const Cells& cells, std::size_t line) const {
    const bool cornered = cells == Cells{"", "0", "1"};
    if (cornered && line < opening_.size()) return !opening_[line].starts_with(layout_.separator);
    if (cells != Cells{"0", "1"} || line >= opening_.size()) return false;
    for (std::size_t index = line; index < opening_.size(); ++index) {
      for (const std::string_view cell : layout_.cells(opening_[index])) {
        if (cell.find('.') == std::string_view::npos) return false;
      }
    }
    fail(line,
         "this line could be a city or could number the columns; write 0.0 and 1.0 for a "
         "city, or else x and y");
  }

  /// Takes the axes from the headings, or returns false if they do not name a pair of axes.
  bool choose_named_axes(std::size_t line) {
    Cells names = headings(opening_[line - 1]);
    // R gives no heading to the column of row names.
    const bool row_names = names.size() + 1 == layout_.width &&
                           trim(opening_[layout_.first_line - 1]).starts_with('"');
    if (row_names) names.insert(names.begin(), "");
    std::map<std::string_view, std::size_t> columns;
    for (std::size_t column = 0; column < names.size(); ++column) {
      const std::string_view axis = axis_named(names[column]);
      if (!axis.empty() && !columns.emplace(axis, column).second) {
        fail(line, fmt::format("two columns are named {}", axis));
      }
    }
    if (columns.contains("x") && columns.contains("y")) {
      layout_.axes = {columns["x"], columns["y"]};
      if (columns.contains("z")) layout_.axes.push_back(columns["z"]);
    } else if (columns.contains("lat") && columns.contains("lon")) {
      layout_.axes = {columns["lat"], columns["lon"]};
      layout_.metric = Metric::geographic_metres;
    } else if (names.size() == layout_.width) {
      fail(line, "the headings must name both x and y, or both latitude and longitude");
    } else {
      return false;
    }
    // Between blanks, a heading of several words cannot be matched with its column.
    if (names.size() != layout_.width && layout_.separator == ' ' &&
        layout_.metric == Metric::euclidean && layout_.axes.size() == 2) {
      return false;
    }
    if (names.size() != layout_.width) {
      fail(layout_.first_line, fmt::format("the rows have {} cells, but line {} has {} headings",
                                           layout_.width, line, names.size()));
    }
    return true;
  }

  void choose_unnamed_axes(const Cells& first) {
    layout_.axes = numeric_columns(first);
    if (layout_.axes.size() == 3) {
      layout_.counter = layout_.axes.front();
      layout_.axes.erase(layout_.axes.begin());
    }
    if (layout_.axes.size() > 2) {
      fail(layout_.first_line,
           "there are too many numbers to tell which are the coordinates; put headings such as x "
           "and y above the columns, or write a matrix in TSPLIB's format");
    }
    if (layout_.axes.size() < 2) fail(layout_.first_line, "expected a city's two coordinates");
  }

  const std::filesystem::path& file_;
  std::string_view text_;
  TableLayout& layout_;
  std::vector<std::string_view> opening_;
};

}  // namespace

TableLayout::TableLayout(const std::filesystem::path& file, std::string_view text) {
  LayoutSurvey(file, text, *this).survey();
}

std::vector<std::string_view> TableLayout::cells(std::string_view line) const {
  Cells found = split_row(line, separator);
  if (!trim(line).starts_with('#')) return found;
  // A spreadsheet may start a row with "#7" or "#N/A".
  const bool may_be_city = separator != ' ' && !trim(line).starts_with("# ") && found.size() > 1 &&
                           !numeric_columns(found).empty();
  return may_be_city ? found : Cells{};
}

bool has_open_quote(std::string_view line) { return std::ranges::count(line, '"') % 2 != 0; }

std::optional<double> cell_number(std::string_view cell) {
  std::string text(cell);
  // A comma at either end separates cells.
  if (!cell.starts_with(',') && !cell.ends_with(',')) std::ranges::replace(text, ',', '.');
  const auto number = parse_number(text);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

}  // namespace tourney::workers::tsp
