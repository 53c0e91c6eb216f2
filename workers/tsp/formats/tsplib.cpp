#include "workers/tsp/formats/tsplib.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <optional>
#include <utility>

#include "base/text/input_error.hpp"
#include "base/text/lines.hpp"
#include "base/text/words.hpp"
#include "workers/tsp/formats/scale.hpp"
#include "workers/tsp/formats/tsplib_keywords.hpp"
#include "workers/tsp/formats/tsplib_sections.hpp"

// The parser collects keywords and sections in any order, and builds the cities at the end. It
// accepts the liberties that real files take, but notes each: such a file is not `standard`, and
// can then be rewritten for external solvers.

namespace tourney::workers::tsp {
namespace {

constexpr std::string_view separators = " \t;";

/// Tells whether the lines end in line feeds, and none of them is a comment.
bool has_plain_lines(std::string_view text) {
  return text.find('\n') != std::string_view::npos && !text.starts_with('#') &&
         text.find("\n#") == std::string_view::npos;
}

class TsplibParser {
 public:
  TsplibParser(const std::filesystem::path& file, std::string_view text)
      : lines_(file, text), header_{file, 0, {}}, standard_(has_plain_lines(text)) {}

  CityFile parse() {
    while (const auto line = lines_.next_filled('#')) {
      const bool numeric = std::isdigit(static_cast<unsigned char>(line->front())) != 0 ||
                           line->find_first_of("+-.") == 0;
      if (numeric && begun_) {
        read_data(*line);
      } else if (!read_keyword(*line)) {
        break;
      }
    }
    if (header_.size == 0)
      lines_.fail("no DIMENSION; this is not a TSPLIB file, or it is truncated");
    if (!type_) lines_.fail("no EDGE_WEIGHT_TYPE; add a line such as 'EDGE_WEIGHT_TYPE: EUC_2D'");
    if (capacity_ > 0 && demand_ > capacity_) {
      lines_.fail(
          "DEMAND_SECTION adds up to more than CAPACITY, so this is a vehicle routing "
          "problem; remove CAPACITY to read it as a TSP");
    }
    Cities cities = type_->metric == Metric::matrix ? from_matrix() : from_nodes(*type_);
    cities.fixed_edges = fixed_edges_from(header_, fixed_);
    const bool rightly_typed = problem_ == "ATSP" || (problem_ == "TSP" && cities.symmetric());
    const bool standard = standard_ && type_->standard && rightly_typed;
    return {std::move(cities), standard, header_.scale.value_or(1) != 1, salesmen_};
  }

 private:
  /// Reads a line that is not data. Returns false at the keyword EOF.
  bool read_keyword(std::string_view text) {
    KeywordLine line(text);
    if (line.key == "FIXED_EDGES" && line.value.empty()) line.key += "_SECTION";
    const KeywordKind kind = keyword_kind(line.key);
    if (kind != KeywordKind::standard || line.word != line.key) standard_ = false;
    const bool marked = line.labelled || line.opens_section() || line.key == "EOF";
    // A line of text in a section of names may start with any word.
    if (!marked && in_harmless_section_) return true;
    // So may a title.
    if (kind == KeywordKind::unknown ||
        (kind != KeywordKind::standard && !marked && !parse_number(line.value))) {
      pass_over(line, text);
      return true;
    }
    begun_ = true;
    section_ = line.opens_section() ? line.key : "";
    in_harmless_section_ = line.opens_section() && kind == KeywordKind::harmless;
    if (!line.opens_section()) {
      read_setting(line, kind);
    } else if (!line.value.empty()) {
      read_data(line.value);
    }
    return line.key != "EOF";
  }

  /// Skips a title or another program's keyword. Throws InputError for a misspelt keyword, an
  /// unknown section or stray text, as skipping those could change the problem.
  void pass_over(const KeywordLine& line, std::string_view text) const {
    const bool has_value = line.labelled || text.find(':') != std::string_view::npos;
    if (!begun_ && !has_value) return;
    if (const std::string meant = mistyped_keyword(line.key); !meant.empty()) {
      lines_.fail(unknown_word("keyword", line.key, {meant}));
    }
    if (line.opens_section()) {
      lines_.fail(fmt::format("unknown section {}; remove it if it leaves the problem a plain TSP",
                              excerpt(line.key)));
    }
    if (!has_value) {
      lines_.fail(fmt::format("expected {}, not {}",
                              section_.empty() ? "'KEYWORD: value'" : "numbers", excerpt(text)));
    }
  }

  [[noreturn]] void refuse_restriction(const std::string& key) const {
    lines_.fail(
        fmt::format("{} makes this another problem than the TSP; remove it to solve the "
                    "TSP on these cities",
                    key));
  }

  void read_setting(const KeywordLine& line, KeywordKind kind) {
    const std::string& key = line.key;
    std::string_view rest = line.value;
    const std::string value = upper_case(take_word(rest));
    if (key == "TYPE") {
      if (value != "TSP" && value != "ATSP") {
        lines_.fail(fmt::format("TYPE is {}; only TSP and ATSP are instances", excerpt(value)));
      }
      problem_ = value;
    } else if (key == "DIMENSION") {
      read_dimension(value);
    } else if (key == "EDGE_WEIGHT_TYPE") {
      type_ = weight_type_named(lines_, value);
    } else if (key == "EDGE_WEIGHT_FORMAT") {
      layout_ = layout_named(lines_, value);
    } else if (key == "SCALE") {
      header_.scale = read_scale(lines_, line.value);
    } else if (key == "SALESMEN" || key == "VEHICLES") {
      salesmen_ = parse_number(value).value_or(1);
    } else if (key == "CAPACITY") {
      capacity_ = parse_number(value).value_or(0);
    } else if (kind == KeywordKind::restrictive && parse_number(value).value_or(0) != 0) {
      refuse_restriction(key);
    }
    if (key != "NAME" && key != "COMMENT" && !line.value.starts_with(value)) standard_ = false;
  }

  void read_dimension(const std::string& value) {
    const auto size = parse_integer(value);
    if (!size || *size < 1 || *size > max_cities) {
      lines_.fail(fmt::format("DIMENSION must be a whole number from 1 to {}, not {}", max_cities,
                              excerpt(value)));
    }
    if (header_.size != 0 && header_.size != *size) {
      lines_.fail("a second DIMENSION disagrees with the first");
    }
    header_.size = static_cast<int>(*size);
  }

  void append_numbers(std::string_view line, std::vector<double>& numbers) {
    if (line.find_first_of(",;") != std::string_view::npos) standard_ = false;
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
      read_node(line, nodes_);
    } else if (section_ == "EDGE_WEIGHT_SECTION" || section_ == "FIXED_EDGES_SECTION") {
      Section& section = section_ == "EDGE_WEIGHT_SECTION" ? weights_ : fixed_;
      append_numbers(line, section.numbers);
      section.last_line = lines_.number();
    } else if (section_ == "DISPLAY_DATA_SECTION") {
      if (nodes_.empty() && !(type_ && type_->metric == Metric::matrix))
        read_node(line, displayed_);
    } else if (section_ == "DEMAND_SECTION") {
      take_word(line, separators);
      demand_ += std::abs(parse_number(take_word(line, separators)).value_or(0));
    } else if (line != "-1" && keyword_kind(section_) == KeywordKind::restrictive) {
      refuse_restriction(section_);
    }
  }

  void read_node(std::string_view line, std::vector<NodeRow>& rows) {
    numbers_.clear();
    append_numbers(line, numbers_);
    if (numbers_ == std::vector<double>{-1}) return;
    NodeRow row{{}, numbers_.size(), lines_.number()};
    if (row.count < 2 || row.count > row.numbers.size()) {
      lines_.fail(fmt::format(
          "expected a city's number and its coordinates, not {}; is the file truncated?",
          excerpt(line)));
    }
    std::ranges::copy(numbers_, row.numbers.begin());
    rows.push_back(row);
  }

  Cities from_nodes(const WeightType& type) {
    const bool display_only = nodes_.empty() && !displayed_.empty();
    const std::vector<NodeRow>& rows = display_only ? displayed_ : nodes_;
    if (std::cmp_not_equal(rows.size(), header_.size)) {
      const bool few = std::cmp_less(rows.size(), header_.size);
      throw InputError(
          lines_.file(),
          rows.empty() ? lines_.number() : (few ? rows.back() : rows[header_.size]).line,
          fmt::format("DIMENSION is {}, but {} has {} cities{}", header_.size,
                      display_only ? "DISPLAY_DATA_SECTION" : "NODE_COORD_SECTION", rows.size(),
                      few ? "; is the file truncated?" : ""));
    }
    const auto number = [](const NodeRow& row) { return row.numbers[0]; };
    const bool numbered = !unnumbered(rows, type);
    if (numbered && number(std::ranges::min(rows, {}, number)) == 0) header_.first_city = 0;
    // Concorde numbers the cities by their rows, whatever these say.
    standard_ = standard_ && !display_only && numbered && header_.first_city == 1 &&
                std::ranges::is_sorted(rows, {}, number);
    return cities_from_nodes(header_, type, rows);
  }

  Cities from_matrix() {
    if (!layout_ || (!layout_->lower && !layout_->upper)) {
      lines_.fail("EXPLICIT distances need an EDGE_WEIGHT_FORMAT such as FULL_MATRIX");
    }
    if (weights_.last_line == 0) weights_.last_line = lines_.number();
    return cities_from_weights(header_, *layout_, weights_);
  }

  Lines lines_;
  TsplibHeader header_;
  bool standard_;
  bool begun_ = false;
  std::string section_;
  bool in_harmless_section_ = false;
  /// This is the value of TYPE.
  std::string problem_;
  std::optional<WeightType> type_;
  std::optional<Layout> layout_;
  double salesmen_ = 1;
  double capacity_ = 0;
  double demand_ = 0;
  /// The numbers of the current line are kept here to save an allocation for each line.
  std::vector<double> numbers_;
  std::vector<NodeRow> nodes_;
  std::vector<NodeRow> displayed_;
  Section weights_;
  Section fixed_;
};

}  // namespace

bool is_tsplib(std::string_view text) {
  Lines lines({}, text);
  while (const auto filled = lines.next_filled('#')) {
    const KeywordLine line(*filled);
    if (line.key == "EDGE_WEIGHT_TYPE" || (line.key == "DIMENSION" && parse_number(line.value)) ||
        line.opens_section()) {
      return true;
    }
  }
  return false;
}

CityFile parse_tsplib_file(const std::filesystem::path& file, std::string_view text) {
  return TsplibParser(file, text).parse();
}

}  // namespace tourney::workers::tsp
