#include "workers/tsp/tsplib.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <utility>

#include "results/text/input_error.hpp"
#include "results/text/lines.hpp"
#include "results/text/words.hpp"

namespace tourney::tsp {
namespace {

struct WeightType {
  Metric metric;
  std::size_t axes;
};

const std::map<std::string, WeightType> weight_types{
    {"EXPLICIT", {Metric::matrix, 0}},  {"EUC_2D", {Metric::euclidean, 2}},
    {"EUC_3D", {Metric::euclidean, 3}}, {"MAN_2D", {Metric::manhattan, 2}},
    {"MAN_3D", {Metric::manhattan, 3}}, {"MAX_2D", {Metric::maximum, 2}},
    {"MAX_3D", {Metric::maximum, 3}},   {"CEIL_2D", {Metric::ceiling, 2}},
    {"GEO", {Metric::geographic, 2}},   {"ATT", {Metric::att, 2}},
    {"XRAY1", {Metric::xray1, 3}},      {"XRAY2", {Metric::xray2, 3}}};

/// Which parts of each row a layout lists. A triangle by columns is the other triangle by rows.
struct Layout {
  bool lower;
  bool diagonal;
  bool upper;
};

const std::map<std::string, Layout> layouts{
    {"FULL_MATRIX", {true, true, true}},     {"FUNCTION", {false, false, false}},
    {"UPPER_ROW", {false, false, true}},     {"LOWER_COL", {false, false, true}},
    {"LOWER_ROW", {true, false, false}},     {"UPPER_COL", {true, false, false}},
    {"UPPER_DIAG_ROW", {false, true, true}}, {"LOWER_DIAG_COL", {false, true, true}},
    {"LOWER_DIAG_ROW", {true, true, false}}, {"UPPER_DIAG_COL", {true, true, false}}};

const std::vector<std::string> keywords{"NAME",
                                        "TYPE",
                                        "COMMENT",
                                        "DIMENSION",
                                        "EDGE_WEIGHT_TYPE",
                                        "EDGE_WEIGHT_FORMAT",
                                        "NODE_COORD_TYPE",
                                        "DISPLAY_DATA_TYPE",
                                        "NODE_COORD_SECTION",
                                        "EDGE_WEIGHT_SECTION",
                                        "DISPLAY_DATA_SECTION",
                                        "FIXED_EDGES_SECTION",
                                        "TOUR_SECTION",
                                        "EOF"};

constexpr std::string_view separators = " \t;";

template <class Value>
Value look_up(const Lines& lines, const std::map<std::string, Value>& known, std::string_view what,
              const std::string& word) {
  if (const auto found = known.find(word); found != known.end()) return found->second;
  std::vector<std::string> names;
  names.reserve(known.size());
  for (const auto& entry : known) names.push_back(entry.first);
  lines.fail(unknown_word(what, word, names));
}

/// The numbers of a section, and the line where it ends.
struct Section {
  std::vector<double> numbers;
  std::size_t last_line = 0;
};

struct Node {
  double number = 0;
  Point point{};
  std::size_t axes = 0;
  std::size_t line = 0;
};

class Parser {
 public:
  Parser(const std::filesystem::path& file, std::string_view text) : lines_(file, text) {}

  Cities parse() {
    while (const auto line = lines_.next_filled('#')) {
      const bool numeric = std::isdigit(static_cast<unsigned char>(line->front())) != 0 ||
                           line->find_first_of("+-.") == 0;
      if (numeric && begun_) {
        read_data(*line);
      } else if (!read_keyword(*line)) {
        break;
      }
    }
    if (size_ == 0) lines_.fail("no DIMENSION; this is not a TSPLIB file, or it is truncated");
    if (!type_) lines_.fail("no EDGE_WEIGHT_TYPE; add a line such as 'EDGE_WEIGHT_TYPE: EUC_2D'");
    Cities cities = type_->metric == Metric::matrix ? from_matrix() : from_nodes(*type_);
    cities.fixed_edges = fixed_edges();
    return cities;
  }

 private:
  [[noreturn]] void fail_at(std::size_t line, std::string_view cause) const {
    throw InputError(lines_.file(), line == 0 ? lines_.number() : line, cause);
  }

  /// False at EOF.
  bool read_keyword(std::string_view line) {
    std::string_view rest = line;
    const std::string key = upper_case(take_word(rest, " \t:="));
    rest.remove_prefix(std::min(rest.find_first_not_of(" \t:="), rest.size()));
    if (std::ranges::find(keywords, key) == keywords.end()) {
      pass_over(key, line);
      return true;
    }
    begun_ = true;
    section_ = key.ends_with("_SECTION") ? key : "";
    if (section_.empty()) {
      read_setting(key, upper_case(take_word(rest)));
    } else if (!rest.empty()) {
      read_data(rest);
    }
    return key != "EOF";
  }

  /// Titles above the header and other programs' keywords are harmless; the rest is not.
  void pass_over(const std::string& key, std::string_view line) const {
    const bool labelled = line.find(':') != std::string_view::npos;
    if (!begun_ && (!labelled || nearest_word(key, keywords).size() < 5)) return;
    if (key.ends_with("_SECTION") || nearest_word(key, keywords).size() >= 5) {
      lines_.fail(unknown_word("keyword", key, keywords));
    }
    if (!labelled) {
      lines_.fail(fmt::format("expected {}, not {}",
                              section_.empty() ? "'KEYWORD: value'" : "numbers", excerpt(line)));
    }
  }

  void read_setting(const std::string& key, const std::string& value) {
    if (key == "TYPE" && value != "TSP" && value != "ATSP") {
      lines_.fail(fmt::format("TYPE is {}; only TSP and ATSP are instances", excerpt(value)));
    } else if (key == "DIMENSION") {
      const auto size = parse_integer(value);
      if (!size || *size < 1 || *size > most_cities) {
        lines_.fail(fmt::format("DIMENSION must be a whole number from 1 to {}, not {}",
                                most_cities, excerpt(value)));
      }
      if (size_ != 0 && size_ != *size) lines_.fail("a second DIMENSION disagrees with the first");
      size_ = static_cast<int>(*size);
    } else if (key == "EDGE_WEIGHT_TYPE") {
      if (value == "SPECIAL") {
        lines_.fail("SPECIAL distances are not in the file; write an EXPLICIT matrix");
      }
      type_ = look_up(lines_, weight_types, key, value);
    } else if (key == "EDGE_WEIGHT_FORMAT") {
      layout_ = look_up(lines_, layouts, key, value);
    }
  }

  void append_numbers(std::string_view line, std::vector<double>& numbers) const {
    for (auto word = take_word(line, separators); !word.empty();
         word = take_word(line, separators)) {
      // "1, 2" is two numbers, but "1,2" may be one.
      if (word.ends_with(',')) word.remove_suffix(1);
      const auto number = parse_number(word);
      if (!number || !std::isfinite(*number)) {
        lines_.fail(fmt::format("{} is not a number{}", excerpt(word),
                                word.find(',') == std::string_view::npos
                                    ? ""
                                    : "; use a decimal point, and spaces between numbers"));
      }
      numbers.push_back(*number);
    }
  }

  void read_data(std::string_view line) {
    if (section_.empty()) {
      lines_.fail(
          "numbers outside a section; is NODE_COORD_SECTION or EDGE_WEIGHT_SECTION missing?");
    } else if (section_ == "NODE_COORD_SECTION") {
      row_.clear();
      append_numbers(line, row_);
      if (row_ == std::vector<double>{-1}) return;
      if (row_.size() != 3 && row_.size() != 4) {
        lines_.fail(fmt::format(
            "expected a city's number and its coordinates, not {}; is the file truncated?",
            excerpt(line)));
      }
      nodes_.push_back({row_[0],
                        {row_[1], row_[2], row_.size() == 4 ? row_[3] : 0},
                        row_.size() - 1,
                        lines_.number()});
    } else if (section_ == "EDGE_WEIGHT_SECTION" || section_ == "FIXED_EDGES_SECTION") {
      Section& section = section_ == "EDGE_WEIGHT_SECTION" ? weights_ : fixed_;
      append_numbers(line, section.numbers);
      section.last_line = lines_.number();
    }
  }

  [[nodiscard]] City city(double number, std::size_t line) const {
    if (number < 1 || number > size_ || number != std::floor(number)) {
      fail_at(line, fmt::format("city {} is not among 1 to DIMENSION, which is {}", number, size_));
    }
    return static_cast<City>(number) - 1;
  }

  [[nodiscard]] Cities from_nodes(WeightType type) const {
    if (std::cmp_not_equal(nodes_.size(), size_)) {
      const bool few = std::cmp_less(nodes_.size(), size_);
      fail_at(nodes_.empty() ? 0
              : few          ? nodes_.back().line
                             : nodes_[size_].line,
              fmt::format("DIMENSION is {}, but NODE_COORD_SECTION has {} cities{}", size_,
                          nodes_.size(), few ? "; is the file truncated?" : ""));
    }
    std::vector<Point> points(size_);
    std::vector<bool> seen(size_);
    for (const Node& node : nodes_) {
      const City index = city(node.number, node.line);
      if (seen[index]) fail_at(node.line, fmt::format("city {} is listed twice", index + 1));
      if (node.axes != type.axes) {
        fail_at(node.line,
                fmt::format("{} coordinates, but EDGE_WEIGHT_TYPE needs {}", node.axes, type.axes));
      }
      seen[index] = true;
      points[index] = node.point;
    }
    Cities cities(type.metric, std::move(points));
    if (!(cities.diameter_bound() <= std::numeric_limits<Distance>::max())) {
      fail_at(nodes_.front().line, "distances must fit 32 bits; scale the coordinates down");
    }
    return cities;
  }

  [[nodiscard]] Cities from_matrix() const {
    if (!layout_ || (!layout_->lower && !layout_->upper)) {
      lines_.fail("EXPLICIT distances need an EDGE_WEIGHT_FORMAT such as FULL_MATRIX");
    }
    const Layout layout = *layout_;
    const auto size = static_cast<std::size_t>(size_);
    const bool full = layout.lower && layout.upper;
    const std::size_t needed = size * (size - 1) / (full ? 1 : 2) + (layout.diagonal ? size : 0);
    if (weights_.numbers.size() != needed) {
      fail_at(weights_.last_line,
              fmt::format("DIMENSION {} needs {} numbers in this EDGE_WEIGHT_FORMAT, but "
                          "EDGE_WEIGHT_SECTION has {}{}",
                          size, needed, weights_.numbers.size(),
                          weights_.numbers.size() < needed ? "; is the file truncated?" : ""));
    }
    std::vector<Distance> matrix(size * size);
    auto next = weights_.numbers.begin();
    for (std::size_t row = 0; row < size; ++row) {
      for (std::size_t column = 0; column < size; ++column) {
        if (!(column < row ? layout.lower : column > row ? layout.upper : layout.diagonal)) {
          continue;
        }
        const double weight = *next++;
        if (row == column) continue;
        if (weight != std::floor(weight) ||
            std::abs(weight) > std::numeric_limits<Distance>::max()) {
          fail_at(
              weights_.last_line,
              fmt::format(
                  "the distance from {} to {} is {}; it must be a whole number that fits 32 bits",
                  row + 1, column + 1, weight));
        }
        matrix[row * size + column] = static_cast<Distance>(weight);
        if (!full) matrix[column * size + row] = static_cast<Distance>(weight);
      }
    }
    return {size_, std::move(matrix)};
  }

  [[nodiscard]] std::vector<std::pair<City, City>> fixed_edges() const {
    std::span<const double> ends = fixed_.numbers;
    if (!ends.empty() && ends.back() == -1) ends = ends.first(ends.size() - 1);
    if (ends.size() % 2 != 0) fail_at(fixed_.last_line, "a fixed edge lacks its second city");
    std::vector<std::pair<City, City>> edges;
    for (std::size_t end = 0; end < ends.size(); end += 2) {
      edges.emplace_back(city(ends[end], fixed_.last_line), city(ends[end + 1], fixed_.last_line));
    }
    return edges;
  }

  Lines lines_;
  bool begun_ = false;
  std::string section_;
  int size_ = 0;
  std::optional<WeightType> type_;
  std::optional<Layout> layout_;
  std::vector<double> row_;
  std::vector<Node> nodes_;
  Section weights_;
  Section fixed_;
};

}  // namespace

Cities parse_tsplib(const std::filesystem::path& file, std::string_view text) {
  return Parser(file, text).parse();
}

}  // namespace tourney::tsp
