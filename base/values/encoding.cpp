#include "base/values/encoding.hpp"

#include <algorithm>

namespace tourney::base {

void to_json(Json& node, Bytes bytes) { node = bytes.count; }
void from_json(const Json& node, Bytes& bytes) { node.get_to(bytes.count); }

std::string as_utf8(const std::string& text) {
  // A results file has millions of texts, nearly all of them ASCII.
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) return text;
  return Json::parse(Json(text).dump(-1, ' ', false, Json::error_handler_t::replace))
      .get<std::string>();
}

std::string pack(const Json& value) {
  std::string bytes;
  Json::to_cbor(value, bytes);
  return bytes;
}

Json unpack(std::string_view bytes) { return Json::from_cbor(bytes.begin(), bytes.end()); }

}  // namespace tourney::base
