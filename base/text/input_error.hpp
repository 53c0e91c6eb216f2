#pragma once

#include <cstddef>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// This file defines the error for bad input, and helps to word its messages.

namespace tourney::base {

/// Reports a mistake in the user's input, as "file:line: cause" where those are known. A command
/// that ends with it exits with status 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  InputError(const std::filesystem::path& file, std::string_view cause);
  InputError(const std::filesystem::path& file, std::size_t line, std::string_view cause);
};

/// Quotes input for a message. Long input is shortened, and control characters are made visible.
std::string excerpt(std::string_view text);

/// Returns the member of `known` that `word` most likely misspells, or "" if none is close.
std::string nearest_word(std::string_view word, const std::vector<std::string>& known);

/// Returns the message "unknown WHAT 'word'CONTEXT". It goes on to suggest the nearest known word
/// or, if none is close, to list the choices.
std::string unknown_word(std::string_view what, std::string_view word,
                         const std::vector<std::string>& known, std::string_view context = "");

}  // namespace tourney::base
