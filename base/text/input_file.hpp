#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace tourney::base {

/// No input may be larger once unpacked.
inline constexpr std::size_t largest_input = std::size_t{4} << 30;

/// Hands over a file's content piece by piece: unpacked if it is gzip, and less a UTF-8 byte-order
/// mark. Throws InputError if the file is missing, damaged or larger than `limit`.
void stream_file(const std::filesystem::path& file,
                 const std::function<void(std::string_view)>& consume,
                 std::size_t limit = largest_input);

std::string read_file(const std::filesystem::path& file, std::size_t limit = largest_input);

/// As read_file, and refuses content that is not text.
std::string read_text(const std::filesystem::path& file, std::size_t limit = largest_input);

/// Throws std::system_error unless all of `content` was written.
void write_file(const std::filesystem::path& file, std::string_view content);

/// As write_file, but by way of FILE.draft, so that the file is never seen half written.
void replace_file(const std::filesystem::path& file, std::string_view content);

/// A file's name less a final ".gz", in two parts. The extension is in lower case, with its dot.
struct FileName {
  std::string stem;
  std::string extension;
};
FileName split_file_name(const std::filesystem::path& file);

}  // namespace tourney::base
