#pragma once

// The record as JSON values, which travel as CBOR in the journal and between processes. Journals
// outlive releases, so a field may be added here but not renamed.

#include <nlohmann/json.hpp>

#include "results/record/host.hpp"
#include "results/record/instance.hpp"
#include "results/record/judgement.hpp"
#include "results/record/limits.hpp"
#include "results/record/run.hpp"

template <>
struct nlohmann::adl_serializer<tourney::Seconds> {
  static void to_json(json& node, tourney::Seconds time) { node = time.count(); }
  static void from_json(const json& node, tourney::Seconds& time) {
    time = tourney::Seconds(node.get<double>());
  }
};

namespace tourney {

using Json = nlohmann::json;

void to_json(Json& node, Bytes bytes);
void from_json(const Json& node, Bytes& bytes);
void to_json(Json& node, Status status);
void from_json(const Json& node, Status& status);

/// Declares the conversions of a struct; TOURNEY_ENCODE defines them, in one source file.
#define TOURNEY_ENCODABLE(Type)                \
  void to_json(Json& node, const Type& value); \
  void from_json(const Json& node, Type& value)  // NOLINT(bugprone-macro-parentheses)

#define TOURNEY_FIELD_TO(field) node[#field] = value.field;
#define TOURNEY_FIELD_FROM(field) \
  if (const auto found = node.find(#field); found != node.end()) found->get_to(value.field);

/// A field that the encoding lacks keeps its default.
#define TOURNEY_ENCODE(Type, ...)                                                \
  void to_json(Json& node, const Type& value) {                                  \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(TOURNEY_FIELD_TO, __VA_ARGS__))     \
  }                                                                              \
  void from_json(const Json& node, Type& value) { /* NOLINT(bugprone-macro-*) */ \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(TOURNEY_FIELD_FROM, __VA_ARGS__))   \
  }                                                                              \
  static_assert(true)

TOURNEY_ENCODABLE(Host);
TOURNEY_ENCODABLE(Limits);
TOURNEY_ENCODABLE(Tolerances);
TOURNEY_ENCODABLE(Inspection);
TOURNEY_ENCODABLE(Provenance);
TOURNEY_ENCODABLE(Check);
TOURNEY_ENCODABLE(Run);
TOURNEY_ENCODABLE(RunDetail);
TOURNEY_ENCODABLE(FinishedRun);

/// With U+FFFD for bytes that are not UTF-8, which h5py would refuse along with their whole column.
std::string as_utf8(const std::string& text);

std::string pack(const Json& value);
Json unpack(std::string_view bytes);

}  // namespace tourney
