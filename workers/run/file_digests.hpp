#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <tuple>

#include "base/values/digest.hpp"
#include "workers/namespace.hpp"

// A run's key includes the digests of its solver's files. They are checked before and after each
// run, so that a solver that is rebuilt during a campaign has no run stored under its old key.

namespace tourney::workers {

/// This maps the absolute path of each file of a solver to the digest that is in its runs' keys.
using KeyedFiles = std::map<std::string, Digest>;

/// Digests files byte for byte, and again only once their size or times have changed.
class FileDigests {
 public:
  /// Returns the file's digest. It throws std::system_error if the file cannot be read.
  Digest of(const std::filesystem::path& file);
  /// Throws std::runtime_error if one of the files has changed or gone.
  void require_unchanged(const KeyedFiles& files);

 private:
  /// A Signature is the inode, the size, and the seconds and nanoseconds of the last change.
  using Signature = std::tuple<std::uint64_t, std::int64_t, std::int64_t, std::int64_t>;
  std::map<std::filesystem::path, std::pair<Signature, Digest>> known_;
};

}  // namespace tourney::workers
