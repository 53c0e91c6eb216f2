#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string_view>

// Parsers of line-based formats read through this class, which gives their errors a line number.

namespace tourney::base {

/// Reads a text line by line, whether lines end in LF, CR LF or CR. The text must outlive it.
class Lines {
 public:
  Lines(std::filesystem::path file, std::string_view text) : file_(std::move(file)), rest_(text) {}

  /// Returns the next line without its ending, or nothing at the end of the text.
  std::optional<std::string_view> next();
  /// Returns the next line that holds more than blanks and a comment, trimmed and without the
  /// comment. A comment starts at the character `comment`; by default there are none.
  std::optional<std::string_view> next_filled(char comment = '\n');

  /// Returns the text that has not been read yet.
  [[nodiscard]] std::string_view rest() const { return rest_; }
  /// Returns the number of the line that was read last, counting from 1.
  [[nodiscard]] std::size_t number() const { return number_; }
  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  /// Throws InputError with the file's name and the current line.
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  std::filesystem::path file_;
  std::string_view rest_;
  std::size_t number_ = 0;
};

}  // namespace tourney::base
