#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

// This file reads and writes whole files. Any input may be compressed with gzip.

namespace tourney::base {

/// No input may be larger than this once unpacked, so that a small archive cannot fill the memory.
inline constexpr std::size_t largest_input = std::size_t{4} << 30;

/// Passes a file's content to `consume` piece by piece. It unpacks gzip and drops a UTF-8
/// byte-order mark. Throws InputError if the file is missing, damaged or larger than `limit`.
void stream_file(const std::filesystem::path& file,
                 const std::function<void(std::string_view)>& consume,
                 std::size_t limit = largest_input);

/// Returns all the content that stream_file() delivers, and throws as that does.
std::string read_file(const std::filesystem::path& file, std::size_t limit = largest_input);

/// Works like read_file(), but also throws InputError if the content has a null byte, as binary
/// files and UTF-16 do.
std::string read_text(const std::filesystem::path& file, std::size_t limit = largest_input);

/// Creates or overwrites `file`. Throws std::system_error unless all of `content` was written.
void write_file(const std::filesystem::path& file, std::string_view content);

/// Works like write_file(), but writes FILE.draft and renames it, so that no reader ever sees the
/// file half written.
void replace_file(const std::filesystem::path& file, std::string_view content);

/// The extension is in lower case, and includes its dot.
struct FileName {
  std::string stem;
  std::string extension;
};
/// Splits a file's name, ignoring a final ".gz": "a280.TSP.gz" gives "a280" and ".tsp".
FileName split_file_name(const std::filesystem::path& file);

}  // namespace tourney::base
