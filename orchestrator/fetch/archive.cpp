#include "orchestrator/fetch/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <memory>

#include "base/terminal/console.hpp"
#include "base/text/input_error.hpp"
#include "orchestrator/fetch/site.hpp"

namespace tourney::orchestrator {
namespace {

/// The limit is checked after each piece, so it is never passed by more than this.
constexpr std::size_t piece_size = 1 << 16;
using Piece = std::array<char, piece_size>;

/// Adding 16 to the window's bits makes zlib expect gzip's header and checksum.
constexpr int gzip_window_bits = 16 + MAX_WBITS;

/// Counts every byte that is unpacked from one archive, at any depth, against one limit.
class Unpacker {
 public:
  Unpacker(std::string source, Bytes limit) : source_(std::move(source)), limit_(limit) {}

  [[noreturn]] void fail(std::string_view cause) const {
    throw FetchError(fmt::format("{}: {}", source_, cause));
  }

  /// Unpacks gzip data, and returns other data as it is. It uses zlib, since libarchive ignores
  /// gzip's checksum.
  std::string gunzip(std::string bytes) {
    if (!bytes.starts_with("\x1f\x8b")) return bytes;
    z_stream stream{};
    if (inflateInit2(&stream, gzip_window_bits) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> owner(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    std::string plain;
    Piece piece;
    for (int code = Z_OK; code != Z_STREAM_END;) {
      stream.next_out = reinterpret_cast<Bytef*>(piece.data());
      stream.avail_out = piece.size();
      code = inflate(&stream, Z_NO_FLUSH);
      if (code != Z_OK && code != Z_STREAM_END) fail("the gzip data is truncated or damaged");
      add(plain, {piece.data(), piece.size() - stream.avail_out});
    }
    return plain;
  }

  std::string read_member(archive* reader) {
    std::string content;
    Piece piece;
    while (const la_ssize_t count = archive_read_data(reader, piece.data(), piece.size())) {
      if (count < 0) fail("the archive is truncated or damaged");
      add(content, {piece.data(), static_cast<std::size_t>(count)});
    }
    return gunzip(std::move(content));
  }

 private:
  void add(std::string& target, std::string_view piece) {
    unpacked_.count += static_cast<std::int64_t>(piece.size());
    if (unpacked_ > limit_) fail("it unpacks to more than the limit of " + format_bytes(limit_));
    target += piece;
  }

  std::string source_;
  Bytes limit_;
  Bytes unpacked_;
};

}  // namespace

std::map<std::string, std::string> unpack_archive(std::string bytes, const std::string& source,
                                                  Bytes limit) {
  Unpacker unpacker(source, limit);
  const std::string tar = unpacker.gunzip(std::move(bytes));
  const std::unique_ptr<archive, int (*)(archive*)> reader(archive_read_new(), archive_read_free);
  archive_read_support_format_tar(reader.get());
  if (archive_read_open_memory(reader.get(), tar.data(), tar.size()) != ARCHIVE_OK) {
    unpacker.fail("not a tar archive; the server may have sent an error page");
  }
  std::map<std::string, std::string> members;
  archive_entry* entry = nullptr;
  for (int code = 0; (code = archive_read_next_header(reader.get(), &entry)) != ARCHIVE_EOF;) {
    if (code != ARCHIVE_OK && code != ARCHIVE_WARN) unpacker.fail("the archive is damaged");
    if (archive_entry_filetype(entry) == AE_IFDIR) continue;
    const char* const written = archive_entry_pathname(entry);
    const std::filesystem::path path = written == nullptr ? "" : written;
    if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry) != nullptr ||
        path.is_absolute() || std::count(path.begin(), path.end(), "..") > 0) {
      notify(fmt::format("{}: passed over {}, which is not a plain file within the archive", source,
                         excerpt(path.string())));
      continue;
    }
    members[path.extension() == ".gz" ? path.stem() : path.filename()] =
        unpacker.read_member(reader.get());
  }
  // libarchive takes a cut between two members for the end, which should be a block of zeros.
  if (archive_read_header_position(reader.get()) >= std::ssize(tar)) {
    unpacker.fail("the archive is truncated");
  }
  return members;
}

}  // namespace tourney::orchestrator
