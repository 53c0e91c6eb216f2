#pragma once

#include <cstddef>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace tourney::base {

/// A fault in something the user gave us. Commands end on it with exit status 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  InputError(const std::filesystem::path& file, std::string_view cause);
  InputError(const std::filesystem::path& file, std::size_t line, std::string_view cause);
};

/// Input quoted for a message: shortened, and with control characters made visible.
std::string excerpt(std::string_view text);

/// The member of `known` that `word` is most likely a misspelling of, or "" if none is close.
std::string nearest_word(std::string_view word, const std::vector<std::string>& known);

/// "unknown WHAT 'word'CONTEXT", followed by the nearest known word or else by all of them.
std::string unknown_word(std::string_view what, std::string_view word,
                         const std::vector<std::string>& known, std::string_view context = "");

}  // namespace tourney::base
