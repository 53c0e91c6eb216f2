#include "workers/tsp/formats/coordinate_table.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>
#include <string>
#include <utility>

#include "base/text/input_error.hpp"
#include "base/text/lines.hpp"
#include "base/text/words.hpp"
#include "workers/tsp/formats/scale.hpp"
#include "workers/tsp/formats/table_layout.hpp"

namespace tourney::workers::tsp {
namespace {

/// Reads the rows by the layout that the first lines show, and refuses what could be read two ways.
class TableReader {
 public:
  TableReader(const std::filesystem::path& file, std::string_view text)
      : lines_(file, text), layout_(file, text) {}

  CityFile read() {
    while (const auto line = lines_.next()) {
      if (lines_.number() < layout_.first_line) continue;
      const auto cells = layout_.cells(*line);
      if (cells.empty()) continue;
      if (upper_case(trim(*line)) == "EOF") break;
      check_is_city(*line, cells);
      read_city(cells);
    }
    if (layout_.size && *layout_.size != static_cast<double>(points_.size())) {
      lines_.fail(fmt::format("the number above the table is {}, but there are {} cities",
                              *layout_.size, points_.size()));
    }
    if (comma_line_ != 0 && (has_point_ || !surely_decimal_comma_)) {
      throw InputError(lines_.file(), comma_line_,
                       "the comma in a number could be a decimal or a thousands mark; save the "
                       "file with decimal points and no thousands mark");
    }
    return {scaled_cities(lines_.file(), layout_.first_line, layout_.metric, std::move(points_),
                          layout_.scale)};
  }

 private:
  /// Refuses a row that may be a comment or a total, or that has the wrong number of cells.
  void check_is_city(std::string_view line, const std::vector<std::string_view>& cells) const {
    static const std::set<std::string> summaries{"total", "totals", "grand total",
                                                 "sum",   "mean",   "average"};
    if (trim(line).starts_with('#')) {
      lines_.fail(
          fmt::format("{} could start a comment or a city; put a space after the # of a "
                      "comment, and quote a name",
                      excerpt(cells.front())));
    }
    if (summaries.contains(lower_case(cells.front()))) {
      lines_.fail(
          fmt::format("the row {} seems to sum up the others; remove it, or rename the city",
                      excerpt(cells.front())));
    }
    if (cells.size() != layout_.width) {
      if (has_open_quote(line)) lines_.fail(open_quote_fault);
      lines_.fail(fmt::format("this line has {}, but most have {}", counted(cells.size(), "cell"),
                              layout_.width));
    }
  }

  void read_city(const std::vector<std::string_view>& cells) {
    if (std::cmp_equal(points_.size(), max_cities)) {
      lines_.fail(fmt::format("there are more cities than the limit of {}", max_cities));
    }
    if (layout_.counter) check_counter(cell_number(cells[*layout_.counter]).value_or(-1));
    Point& point = points_.emplace_back();
    for (std::size_t axis = 0; axis < layout_.axes.size(); ++axis) {
      point[axis] = coordinate(cells[layout_.axes[axis]]);
    }
    if (layout_.metric == Metric::geographic_metres && std::abs(point[0]) > 90) {
      lines_.fail(fmt::format("the latitude {} is not between -90 and 90 degrees", point[0]));
    }
  }

  void check_counter(double number) {
    if (points_.empty()) first_number_ = number == 0 ? 0 : 1;
    if (number != first_number_ + static_cast<double>(points_.size())) {
      lines_.fail(
          "the first of three numbers does not count the cities, so it may be a "
          "coordinate; put headings such as 'id x y' or 'x y z' above the columns");
    }
  }

  double coordinate(std::string_view cell) {
    const auto number = cell_number(cell);
    if (!number) lines_.fail(fmt::format("the coordinate {} is not a number", excerpt(cell)));
    has_point_ = has_point_ || cell.find('.') != std::string_view::npos;
    if (const auto comma = cell.find(','); comma != std::string_view::npos) {
      if (comma_line_ == 0) comma_line_ = lines_.number();
      // A thousands mark has three digits after it, and a number from 1 to 999 before it.
      const bool grouped =
          cell.size() == comma + 4 && std::abs(*number) >= 1 && std::abs(*number) < 1000;
      surely_decimal_comma_ = surely_decimal_comma_ || !grouped;
    }
    return *number;
  }

  Lines lines_;
  TableLayout layout_;
  std::vector<Point> points_;
  double first_number_ = 1;
  /// This is the first line with a comma in a coordinate, or 0.
  std::size_t comma_line_ = 0;
  bool surely_decimal_comma_ = false;
  bool has_point_ = false;
};

}  // namespace

CityFile parse_coordinate_table(const std::filesystem::path& file, std::string_view text) {
  return TableReader(file, text).read();
}

}  // namespace tourney::workers::tsp
