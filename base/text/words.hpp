#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// These functions split and parse text, and word the lists and counts in messages. The views that
// they return point into their argument.

namespace tourney::base {

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);

/// Removes the first word from `text` and returns it. Returns "" if only separators are left.
std::string_view take_word(std::string_view& text, std::string_view separators = " \t\r\n");
/// Returns the words of `text`. A run of separators counts as one, so no word is empty.
std::vector<std::string_view> split_words(std::string_view text,
                                          std::string_view separators = " \t\r\n");
/// Returns the trimmed pieces between separators, including empty ones.
std::vector<std::string_view> split_cells(std::string_view text, char separator);

/// Parses the whole of `text` as a number, whatever the locale, or returns nothing. "inf" and "nan"
/// count as numbers.
std::optional<double> parse_number(std::string_view text);
std::optional<std::int64_t> parse_integer(std::string_view text);

/// Lists at most `max` names and counts the rest, as in "a, b, c and 4 more".
std::string list_some(const std::vector<std::string>& names, std::size_t max = 5);
/// Returns a count with its noun, such as "1 run" or "2 runs". The plural must be regular.
std::string counted(std::size_t count, std::string_view noun);

template <class Named>
std::vector<std::string> names_of(const std::vector<Named>& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const Named& item : items) names.push_back(item.name);
  return names;
}

}  // namespace tourney::base
