#include "workers/run/file_digests.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <stdexcept>

#include "base/text/descriptor.hpp"

namespace tourney::workers {

Digest FileDigests::of(const std::filesystem::path& file) {
  // Opening it makes a network file system fetch its attributes anew.
  const Descriptor content = Descriptor::open(file, O_RDONLY);
  struct stat status {};
  if (::fstat(content.number(), &status) != 0) throw_errno("cannot read " + file.string());
  const Signature signature{status.st_ino, status.st_size, status.st_ctim.tv_sec,
                            status.st_ctim.tv_nsec};
  if (const auto found = known_.find(file);
      found != known_.end() && found->second.first == signature) {
    return found->second.second;
  }
  // A program may be far larger than is worth holding in memory at once.
  constexpr std::size_t block_size = 1 << 20;
  Hasher hasher;
  for (std::uint64_t offset = 0, size = content.size(); offset < size; offset += block_size) {
    hasher.stream(content.read_at(offset, block_size));
  }
  known_[file] = {signature, hasher.digest()};
  return hasher.digest();
}

void FileDigests::require_unchanged(const KeyedFiles& files) {
  for (const auto& [file, digest] : files) {
    const bool there = std::filesystem::exists(file);
    if (there && of(file) == digest) continue;
    throw std::runtime_error(
        fmt::format("{} has {} since the campaign started, so its runs are not stored", file,
                    there ? "changed" : "gone"));
  }
}

}  // namespace tourney::workers
