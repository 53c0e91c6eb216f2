#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tourney::base {

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);

/// Removes the first word from `text` and returns it; "" when only separators are left.
std::string_view take_word(std::string_view& text, std::string_view separators = " \t\r\n");
std::vector<std::string_view> split_words(std::string_view text,
                                          std::string_view separators = " \t\r\n");
/// The trimmed pieces between separators, empty ones included.
std::vector<std::string_view> split_cells(std::string_view text, char separator);

/// The whole of `text` as a number, whatever the locale. "inf" and "nan" are numbers.
std::optional<double> parse_number(std::string_view text);
std::optional<std::int64_t> parse_integer(std::string_view text);

/// "a, b, c and 4 more"
std::string list_some(const std::vector<std::string>& names, std::size_t max = 5);
/// "1 run", "2 runs"
std::string counted(std::size_t count, std::string_view noun);

template <class Named>
std::vector<std::string> names_of(const std::vector<Named>& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const Named& item : items) names.push_back(item.name);
  return names;
}

}  // namespace tourney::base
