#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "base/text/lines.hpp"
#include "workers/tsp/model/cities.hpp"

// The words of TSPLIB's format, and those that Concorde, LKH and other programs have added.

namespace tourney::workers::tsp {

/// Describes a value of EDGE_WEIGHT_TYPE.
struct WeightType {
  Metric metric;
  std::size_t axes;
  /// It is true if TSPLIB itself defines the type.
  bool standard = true;
  /// This is the default of SCALE.
  double scale = 1;
};

/// Says which parts of each row an EDGE_WEIGHT_FORMAT lists. A triangle by columns is the other
/// triangle by rows.
struct Layout {
  bool lower;
  bool diagonal;
  bool upper;
};

/// These two throw InputError for the current line if the name is unknown or not supported.
WeightType weight_type_named(const Lines& lines, const std::string& name);
Layout layout_named(const Lines& lines, const std::string& name);

/// Returns the name and the EDGE_WEIGHT_TYPE of a metric on at least this many axes. One must
/// exist.
const std::pair<const std::string, WeightType>& weight_type_for(Metric metric, std::size_t axes);

enum class KeywordKind : std::uint8_t {
  /// TSPLIB itself defines it for the TSP.
  standard,
  /// It is read, though a program for the plain TSP need not know it.
  extension,
  /// It leaves the problem as it is, whatever it says.
  harmless,
  /// It makes the problem another one, unless it is empty or 0.
  restrictive,
  unknown,
};

/// Classifies a keyword, which must be in upper case.
KeywordKind keyword_kind(const std::string& key);

/// Returns the keyword that `key` probably misspells, if that one defines the problem, or else "".
std::string mistyped_keyword(const std::string& key);

/// Splits a line of the form `KEY : value`, in which the colon may be left out.
struct KeywordLine {
  explicit KeywordLine(std::string_view line);

  /// `word` is the keyword as written, and `key` is the same in upper case.
  std::string_view word;
  std::string key;
  std::string_view value;
  /// It is true if ':' or '=' follows the key.
  bool labelled;

  [[nodiscard]] bool opens_section() const { return key.ends_with("_SECTION"); }
};

}  // namespace tourney::workers::tsp
