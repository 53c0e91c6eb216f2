#include "base/text/input_error.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text/words.hpp"

namespace tourney::base {
namespace {

/// Only this much of a word is compared, because the edit distance takes quadratic time.
constexpr std::size_t max_compared_length = 200;
/// A word counts as a misspelling if it needs at most one edit for this many letters.
constexpr std::size_t letters_per_typo = 3;
/// A longer list of choices would bury the message.
constexpr std::size_t max_listed_choices = 20;

/// Returns the restricted Damerau-Levenshtein distance, in which inserting, deleting or replacing a
/// letter, or swapping two neighbours, is one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::vector<std::size_t>> cost(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                             cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost[a.size()][b.size()];
}

}  // namespace

InputError::InputError(const std::filesystem::path& file, std::string_view cause)
    : std::runtime_error(fmt::format("{}: {}", file.string(), cause)) {}

InputError::InputError(const std::filesystem::path& file, std::size_t line, std::string_view cause)
    : std::runtime_error(fmt::format("{}:{}: {}", file.string(), line, cause)) {}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 80;
  std::string shown = "'";
  for (const char letter : text.substr(0, longest)) {
    const auto byte = static_cast<unsigned char>(letter);
    shown += byte < 0x20 || byte == 0x7f ? fmt::format("\\x{:02x}", byte) : std::string(1, letter);
  }
  return shown + (text.size() > longest ? "...'" : "'");
}

std::string nearest_word(std::string_view word, const std::vector<std::string>& known) {
  const std::string typed = lower_case(word.substr(0, max_compared_length));
  std::string nearest;
  std::size_t nearest_distance = std::max<std::size_t>(1, typed.size() / letters_per_typo) + 1;
  for (const std::string& candidate : known) {
    const std::size_t distance = edit_distance(typed, lower_case(candidate));
    if (distance < nearest_distance) {
      nearest_distance = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string unknown_word(std::string_view what, std::string_view word,
                         const std::vector<std::string>& known, std::string_view context) {
  const std::string opening = fmt::format("unknown {} {}{}", what, excerpt(word), context);
  if (const std::string nearest = nearest_word(word, known); !nearest.empty()) {
    return fmt::format("{}; did you mean '{}'?", opening, nearest);
  }
  if (known.empty()) return opening + "; there are none";
  return fmt::format("{}; choose from {}", opening, list_some(known, max_listed_choices));
}

}  // namespace tourney::base
