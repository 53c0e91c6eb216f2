#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

// This file wraps POSIX file descriptors, for what streams cannot do: locking, syncing and reading
// at an offset.

namespace tourney::base {

/// Throws std::system_error for the current errno, with `action` as the start of its message.
[[noreturn]] void throw_errno(const std::string& action);

/// Owns a file descriptor. Failures throw std::system_error with the file's name.
class Descriptor {
 public:
  Descriptor() = default;
  /// Takes ownership of the open descriptor `number`. Error messages call it `name`.
  Descriptor(int number, std::string name) : number_(number), name_(std::move(name)) {}
  /// Opens `file` with the `flags` of open(2). Programs that this process starts do not inherit it.
  static Descriptor open(const std::filesystem::path& file, int flags);
  /// Works like open(), but returns an empty descriptor if the file does not exist.
  static Descriptor open_if_present(const std::filesystem::path& file, int flags);

  Descriptor(Descriptor&& other) noexcept;
  Descriptor& operator=(Descriptor&& other) noexcept;
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor();

  explicit operator bool() const { return number_ >= 0; }
  [[nodiscard]] int number() const { return number_; }

  /// Writes all of `bytes`, even if that takes several system calls.
  void write(std::string_view bytes) const;
  /// Returns `size` bytes from `offset`, or fewer if the file ends first.
  [[nodiscard]] std::string read_at(std::uint64_t offset, std::size_t size) const;
  [[nodiscard]] std::uint64_t size() const;
  void truncate(std::uint64_t size) const;
  /// Waits until what was written is on the disk.
  void sync() const;
  /// Returns whether `file` still names the opened file, which may since have been removed or
  /// replaced.
  [[nodiscard]] bool is_at(const std::filesystem::path& file) const;

 private:
  int number_ = -1;
  std::string name_;
};

}  // namespace tourney::base
