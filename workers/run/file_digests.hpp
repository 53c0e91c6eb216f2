#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <tuple>

#include "base/values/digest.hpp"
#include "workers/namespace.hpp"

namespace tourney::workers {

/// The files that make up a solver, by absolute path, with their digests in the key of its runs.
using KeyedFiles = std::map<std::string, Digest>;

/// Digests files byte for byte, and again only once their size or times have changed.
class FileDigests {
 public:
  /// Throws std::system_error if the file cannot be read.
  Digest of(const std::filesystem::path& file);
  /// Throws std::runtime_error if one of them has changed or gone.
  void require_unchanged(const KeyedFiles& files);

 private:
  /// The inode, the size, and the seconds and nanoseconds of the last change.
  using Signature = std::tuple<std::uint64_t, std::int64_t, std::int64_t, std::int64_t>;
  std::map<std::filesystem::path, std::pair<Signature, Digest>> known_;
};

}  // namespace tourney::workers
