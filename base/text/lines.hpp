#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string_view>

namespace tourney::base {

/// Walks through a text by lines, whichever way they end, and blames errors on the current one.
/// The text must outlive it.
class Lines {
 public:
  Lines(std::filesystem::path file, std::string_view text) : file_(std::move(file)), rest_(text) {}

  /// The next line as it stands, without its ending.
  std::optional<std::string_view> next();
  /// The next line that holds more than blanks and a comment, trimmed and without the comment.
  std::optional<std::string_view> next_filled(char comment = '\n');

  [[nodiscard]] std::string_view rest() const { return rest_; }
  [[nodiscard]] std::size_t number() const { return number_; }
  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  std::filesystem::path file_;
  std::string_view rest_;
  std::size_t number_ = 0;
};

}  // namespace tourney::base
