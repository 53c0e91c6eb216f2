#include "workers/tsp/formats/tsplib_keywords.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "base/text/input_error.hpp"
#include "base/text/words.hpp"

namespace tourney::workers::tsp {
namespace {

const std::map<std::string, WeightType> weight_types{
    {"EXPLICIT", {Metric::matrix, 0}},
    {"EUC_2D", {Metric::euclidean, 2}},
    {"EUC_3D", {Metric::euclidean, 3}},
    {"MAN_2D", {Metric::manhattan, 2}},
    {"MAN_3D", {Metric::manhattan, 3}},
    {"MAX_2D", {Metric::maximum, 2}},
    {"MAX_3D", {Metric::maximum, 3}},
    {"CEIL_2D", {Metric::ceiling, 2}},
    {"GEO", {Metric::geographic, 2}},
    {"ATT", {Metric::att, 2}},
    {"XRAY1", {Metric::xray1, 3}},
    {"XRAY2", {Metric::xray2, 3}},
    {"GEOM", {Metric::geographic_metres, 2, false}},
    {"CEIL_3D", {Metric::ceiling, 3, false}},
    {"FLOOR_2D", {Metric::floor, 2, false}},
    {"FLOOR_3D", {Metric::floor, 3, false}},
    {"EXACT_2D", {Metric::euclidean, 2, false, 1000}},
    {"EXACT_3D", {Metric::euclidean, 3, false, 1000}}};

/// A type with a similar name would give other distances, so none must be suggested for these.
const std::set<std::string> uncomputed_types{"SPECIAL", "GEO_MEEUS", "GEOM_MEEUS",
                                             "TOR_2D",  "TOR_3D",    "DSJRAND"};

const std::map<std::string, Layout> layouts{
    {"FULL_MATRIX", {true, true, true}},     {"FUNCTION", {false, false, false}},
    {"UPPER_ROW", {false, false, true}},     {"LOWER_COL", {false, false, true}},
    {"LOWER_ROW", {true, false, false}},     {"UPPER_COL", {true, false, false}},
    {"UPPER_DIAG_ROW", {false, true, true}}, {"LOWER_DIAG_COL", {false, true, true}},
    {"LOWER_DIAG_ROW", {true, true, false}}, {"UPPER_DIAG_COL", {true, true, false}}};

/// Some standard keywords say what the problem is, and the others only describe it.
const std::vector<std::string> defining_keywords{"DIMENSION",           "EDGE_WEIGHT_TYPE",
                                                 "EDGE_WEIGHT_FORMAT",  "NODE_COORD_SECTION",
                                                 "EDGE_WEIGHT_SECTION", "FIXED_EDGES_SECTION"};
const std::set<std::string> describing_keywords{"NAME",
                                                "TYPE",
                                                "COMMENT",
                                                "NODE_COORD_TYPE",
                                                "DISPLAY_DATA_TYPE",
                                                "DISPLAY_DATA_SECTION",
                                                "TOUR_SECTION",
                                                "EOF"};

const std::set<std::string> extension_keywords{"SCALE", "SALESMEN", "VEHICLES", "CAPACITY",
                                               "DEMAND_SECTION"};

/// A tour passes every city, so it does not matter which is the depot or how long it stays at each.
const std::set<std::string> harmless_keywords{"EDGE_DATA_FORMAT", "DEPOT_SECTION", "SERVICE_TIME",
                                              "SERVICE_TIME_SECTION"};
/// A section with one of these words in its name annotates the instance.
const std::set<std::string_view> annotating_words{
    "NAME", "NAMES", "LABEL", "LABELS", "COMMENT", "COMMENTS", "DISPLAY", "TOUR", "SOLUTION"};

const std::set<std::string> restrictive_keywords{"DISTANCE",
                                                 "COST_LIMIT",
                                                 "RISK_THRESHOLD",
                                                 "GTSP_SETS",
                                                 "EDGE_DATA_SECTION",
                                                 "TIME_WINDOW_SECTION",
                                                 "PICKUP_AND_DELIVERY_SECTION",
                                                 "BACKHAUL_SECTION",
                                                 "DRAFT_LIMIT_SECTION",
                                                 "REQUIRED_NODES_SECTION",
                                                 "CTSP_SET_SECTION",
                                                 "GTSP_SET_SECTION"};

template <class Value>
Value look_up(const Lines& lines, const std::map<std::string, Value>& known, std::string_view what,
              const std::string& word) {
  if (const auto found = known.find(word); found != known.end()) return found->second;
  std::vector<std::string> names;
  names.reserve(known.size());
  for (const auto& entry : known) names.push_back(entry.first);
  lines.fail(unknown_word(what, word, names));
}

}  // namespace

WeightType weight_type_named(const Lines& lines, const std::string& name) {
  if (uncomputed_types.contains(name)) {
    lines.fail(fmt::format("{} distances are not supported; write an EXPLICIT matrix", name));
  }
  return look_up(lines, weight_types, "EDGE_WEIGHT_TYPE", name);
}

Layout layout_named(const Lines& lines, const std::string& name) {
  return look_up(lines, layouts, "EDGE_WEIGHT_FORMAT", name);
}

const std::pair<const std::string, WeightType>& weight_type_for(Metric metric, std::size_t axes) {
  // A name that ends in 2D comes before its twin in 3D.
  return *std::ranges::find_if(weight_types, [&](const auto& entry) {
    const WeightType& type = entry.second;
    return type.metric == metric && type.axes >= axes && type.scale == 1;
  });
}

KeywordKind keyword_kind(const std::string& key) {
  if (describing_keywords.contains(key) || std::ranges::count(defining_keywords, key) > 0) {
    return KeywordKind::standard;
  }
  if (extension_keywords.contains(key)) return KeywordKind::extension;
  if (restrictive_keywords.contains(key)) return KeywordKind::restrictive;
  const bool annotates = key.ends_with("_SECTION") &&
                         std::ranges::any_of(split_words(key, "_"), [](std::string_view word) {
                           return annotating_words.contains(word);
                         });
  return annotates || harmless_keywords.contains(key) ? KeywordKind::harmless
                                                      : KeywordKind::unknown;
}

std::string mistyped_keyword(const std::string& key) {
  return nearest_word(key, defining_keywords);
}

KeywordLine::KeywordLine(std::string_view line)
    : word(take_word(line, " \t:=")),
      key(upper_case(word)),
      value(line.substr(std::min(line.find_first_not_of(" \t:="), line.size()))),
      labelled(trim(line).find_first_of(":=") == 0) {}

}  // namespace tourney::workers::tsp
