#pragma once

#include <bit>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string_view>

struct XXH3_state_s;

namespace tourney::base {

using Digest = std::uint64_t;

/// Builds a digest that is the same on every machine and in every release: stored keys rest on it.
class Hasher {
 public:
  Hasher();
  /// Part of a stream; where it is cut into parts does not matter.
  Hasher& stream(std::string_view bytes);
  /// One field; ("ab", "c") and ("a", "bc") differ.
  Hasher& text(std::string_view field) { return integer(field.size()).stream(field); }
  Hasher& integer(std::uint64_t field);
  Hasher& real(double field) { return integer(std::bit_cast<std::uint64_t>(field)); }
  [[nodiscard]] Digest digest() const;

 private:
  std::shared_ptr<XXH3_state_s> state_;
};

/// Of the content as stream_file gives it, so packing a file with gzip changes nothing.
Digest digest_file(const std::filesystem::path& file);

}  // namespace tourney::base
