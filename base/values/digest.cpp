#include "base/values/digest.hpp"

#include <endian.h>
#include <xxhash.h>

#include <new>

#include "base/text/input_file.hpp"

namespace tourney::base {

Hasher::Hasher() : state_(XXH3_createState(), XXH3_freeState) {
  if (!state_) throw std::bad_alloc();
  XXH3_64bits_reset(state_.get());
}

Hasher& Hasher::stream(std::string_view bytes) {
  XXH3_64bits_update(state_.get(), bytes.data(), bytes.size());
  return *this;
}

Hasher& Hasher::integer(std::uint64_t field) {
  const std::uint64_t bytes = htole64(field);
  XXH3_64bits_update(state_.get(), &bytes, sizeof bytes);
  return *this;
}

Digest Hasher::digest() const { return XXH3_64bits_digest(state_.get()); }

Digest digest_file(const std::filesystem::path& file) {
  Hasher hasher;
  stream_file(file, [&](std::string_view piece) { hasher.stream(piece); });
  return hasher.digest();
}

}  // namespace tourney::base
