#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace tourney::base {

/// Throws std::system_error for the current errno.
[[noreturn]] void throw_errno(const std::string& action);

/// Owns a file descriptor. Failures throw std::system_error with the file's name.
class Descriptor {
 public:
  Descriptor() = default;
  Descriptor(int number, std::string name) : number_(number), name_(std::move(name)) {}
  /// `flags` are those of open(2); children never inherit the descriptor.
  static Descriptor open(const std::filesystem::path& file, int flags);
  /// As open, but gives an empty descriptor if the file does not exist.
  static Descriptor open_if_present(const std::filesystem::path& file, int flags);

  Descriptor(Descriptor&& other) noexcept;
  Descriptor& operator=(Descriptor&& other) noexcept;
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor();

  explicit operator bool() const { return number_ >= 0; }
  [[nodiscard]] int number() const { return number_; }

  void write(std::string_view bytes) const;
  /// Up to `size` bytes from `offset`; fewer only at the end of the file.
  [[nodiscard]] std::string read_at(std::uint64_t offset, std::size_t size) const;
  [[nodiscard]] std::uint64_t size() const;
  void truncate(std::uint64_t size) const;
  void sync() const;
  /// Whether `file` still names what this descriptor opened.
  [[nodiscard]] bool is_at(const std::filesystem::path& file) const;

 private:
  int number_ = -1;
  std::string name_;
};

}  // namespace tourney::base
