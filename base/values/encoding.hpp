#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "base/values/units.hpp"

// Structs are encoded as JSON values, which travel as CBOR in files and between processes.

template <>
struct nlohmann::adl_serializer<tourney::base::Seconds> {
  static void to_json(json& node, tourney::base::Seconds time) { node = time.count(); }
  static void from_json(const json& node, tourney::base::Seconds& time) {
    time = tourney::base::Seconds(node.get<double>());
  }
};

namespace tourney::base {

using Json = nlohmann::json;

void to_json(Json& node, Bytes bytes);
void from_json(const Json& node, Bytes& bytes);

/// Declares the conversions of a struct; TOURNEY_ENCODE defines them, in one source file.
#define TOURNEY_ENCODABLE(Type)                \
  void to_json(Json& node, const Type& value); \
  void from_json(const Json& node, Type& value)  // NOLINT(bugprone-macro-parentheses)

#define TOURNEY_FIELD_TO(field) node[#field] = value.field;
#define TOURNEY_FIELD_FROM(field) \
  if (const auto found = node.find(#field); found != node.end()) found->get_to(value.field);

/// Defines the conversions of a struct from the list of all its fields. The structured binding does
/// not compile unless the list has as many names as the struct has fields, so none can be
/// forgotten. When decoding, a field that the data lack keeps its default.
#define TOURNEY_ENCODE(Type, ...)                                                \
  void to_json(Json& node, const Type& value) {                                  \
    [[maybe_unused]] const auto& [__VA_ARGS__] = value;                          \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(TOURNEY_FIELD_TO, __VA_ARGS__))     \
  }                                                                              \
  void from_json(const Json& node, Type& value) { /* NOLINT(bugprone-macro-*) */ \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(TOURNEY_FIELD_FROM, __VA_ARGS__))   \
  }                                                                              \
  static_assert(true)

/// Returns `text` with U+FFFD in place of any bytes that are not UTF-8. One such byte would make
/// h5py refuse a whole column.
std::string as_utf8(const std::string& text);

/// Returns `value` as CBOR (RFC 8949), which unlike JSON text can hold infinities and NaN.
std::string pack(const Json& value);
/// Decodes what pack() wrote. Throws Json::exception if the bytes are not CBOR.
Json unpack(std::string_view bytes);

}  // namespace tourney::base
