#pragma once

#include <bit>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string_view>

// A digest is a 64-bit XXH3 hash. Digests tell whether an instance, a solver or a setting has
// changed. They are not cryptographic.

struct XXH3_state_s;

namespace tourney::base {

using Digest = std::uint64_t;

/// Builds a digest. Stored run keys depend on it, so it must stay the same on every machine and in
/// every release.
class Hasher {
 public:
  Hasher();
  /// Adds part of a stream of bytes. It makes no difference where the stream is cut into parts.
  Hasher& stream(std::string_view bytes);
  /// Adds one field with its length, so that ("ab", "c") and ("a", "bc") give different digests.
  Hasher& text(std::string_view field) { return integer(field.size()).stream(field); }
  Hasher& integer(std::uint64_t field);
  Hasher& real(double field) { return integer(std::bit_cast<std::uint64_t>(field)); }
  [[nodiscard]] Digest digest() const;

 private:
  std::shared_ptr<XXH3_state_s> state_;
};

/// Returns the digest of the unpacked content, so compressing a file with gzip does not change it.
/// Throws as stream_file() does.
Digest digest_file(const std::filesystem::path& file);

}  // namespace tourney::base
