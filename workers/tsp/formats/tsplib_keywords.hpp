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

struct WeightType {
  Metric metric;
  std::size_t axes;
  /// Whether TSPLIB itself defines it.
  bool standard = true;
  /// What SCALE is if the file does not say.
  double scale = 1;
};

/// Which parts of each row a layout lists. A triangle by columns is the other triangle by rows.
struct Layout {
  bool lower;
  bool diagonal;
  bool upper;
};

/// These two blame the current line for a name that they cannot honour.
WeightType weight_type_named(const Lines& lines, const std::string& name);
Layout layout_named(const Lines& lines, const std::string& name);

/// The EDGE_WEIGHT_TYPE for a metric on at least this many axes, with its name.
const std::pair<const std::string, WeightType>& weight_type_for(Metric metric, std::size_t axes);

enum class KeywordKind : std::uint8_t {
  /// One of TSPLIB's own for the TSP.
  standard,
  /// One that is read, though a program for the plain TSP need not know it.
  extension,
  /// It leaves the problem as it is, whatever it says.
  harmless,
  /// It makes the problem another one, unless it is empty or 0.
  restrictive,
  unknown,
};

/// `key` is in upper case.
KeywordKind keyword_kind(const std::string& key);

/// The keyword that an unknown one is probably a misspelling of, if that one matters; else "".
std::string mistyped_keyword(const std::string& key);

/// A line of the form `KEY : value`, in which the colon may be left out.
struct KeywordLine {
  explicit KeywordLine(std::string_view line);

  /// As written, and in upper case.
  std::string_view word;
  std::string key;
  std::string_view value;
  /// Whether ':' or '=' follows the key.
  bool labelled;

  [[nodiscard]] bool opens_section() const { return key.ends_with("_SECTION"); }
};

}  // namespace tourney::workers::tsp
