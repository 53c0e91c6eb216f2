#include "base/text/lines.hpp"

#include <algorithm>

#include "base/text/input_error.hpp"
#include "base/text/words.hpp"

namespace tourney::base {

std::optional<std::string_view> Lines::next() {
  if (rest_.empty()) return std::nullopt;
  const auto* const end =
      std::ranges::find_if(rest_, [](char c) { return c == '\n' || c == '\r'; });
  const std::string_view line(rest_.begin(), end);
  rest_.remove_prefix(line.size());
  rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest_.size()));
  ++number_;
  return line;
}

std::optional<std::string_view> Lines::next_filled(char comment) {
  while (const auto line = next()) {
    const std::string_view content = trim(line->substr(0, line->find(comment)));
    if (!content.empty()) return content;
  }
  return std::nullopt;
}

void Lines::fail(std::string_view cause) const {
  throw InputError(file_, std::max<std::size_t>(number_, 1), cause);
}

}  // namespace tourney::base
