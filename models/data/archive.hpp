#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "models/namespace.hpp"

// The bytes of a stored model. Results files keep them, so what a model writes may only be changed
// under a new kind of model.

namespace tourney::models {

static_assert(std::endian::native == std::endian::little, "stored models are little-endian");

/// Throws unless `sound`.
inline void require_sound(bool sound) {
  if (!sound) throw std::runtime_error("the stored selector is damaged");
}

class ArchiveWriter {
 public:
  void number(std::uint64_t value) { append(&value, sizeof value); }

  /// Of plain values with no padding.
  template <class List>
  void list(const List& items) {
    number(items.size());
    append(items.data(), items.size() * sizeof(items[0]));
  }

  [[nodiscard]] std::string take() { return std::move(bytes_); }

 private:
  void append(const void* data, std::size_t size) {
    bytes_.append(static_cast<const char*>(data), size);
  }

  std::string bytes_;
};

class ArchiveReader {
 public:
  explicit ArchiveReader(std::string_view bytes) : rest_(bytes) {}

  std::uint64_t number() {
    std::uint64_t value = 0;
    extract(&value, sizeof value);
    return value;
  }

  template <class List = std::vector<double>>
  List list() {
    const std::uint64_t size = number();
    require_sound(size <= rest_.size());
    List items(size, typename List::value_type{});
    extract(items.data(), size * sizeof(items[0]));
    return items;
  }

 private:
  void extract(void* data, std::size_t size) {
    require_sound(size <= rest_.size());
    if (size > 0) std::memcpy(data, rest_.data(), size);
    rest_.remove_prefix(size);
  }

  std::string_view rest_;
};

}  // namespace tourney::models
