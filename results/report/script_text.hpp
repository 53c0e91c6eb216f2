#pragma once

#include <string>

#include "results/record/encoding.hpp"

namespace tourney::results {

/// JSON that can stand in a script element: it has no "<" to end one with.
inline std::string script_text(const Json& value) {
  std::string text;
  for (const char letter : value.dump(-1, ' ', false, Json::error_handler_t::replace)) {
    text += letter == '<' ? std::string_view("\\u003c") : std::string_view(&letter, 1);
  }
  return text;
}

}  // namespace tourney::results
