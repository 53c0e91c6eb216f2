#include "workers/run/staging.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <functional>

#include "base/text/input_file.hpp"

namespace tourney::workers {
namespace {

namespace fs = std::filesystem;

void stream_unchanged(const fs::path& file, Digest content, const WorkerContext& context,
                      const std::function<void(std::string_view)>& consume) {
  Hasher hasher;
  stream_file(file, [&](std::string_view piece) {
    context.check();
    hasher.stream(piece);
    consume(piece);
  });
  if (hasher.digest() != content) {
    throw std::runtime_error(
        fmt::format("{} has changed since the campaign started", file.string()));
  }
}

}  // namespace

fs::path stage_instance(const ProblemSource& source, Digest content, const fs::path& folder,
                        const WorkerContext& context) {
  FileName name = split_file_name(source.file);
  if (name.extension != source.format) name.stem += name.extension;
  std::ranges::replace_if(
      name.stem,
      [](unsigned char byte) {
        return byte < 0x80 && std::isalnum(byte) == 0 && byte != '-' && byte != '.' && byte != '+';
      },
      '_');
  fs::path staged = folder / (name.stem + source.format);
  const Descriptor copy = Descriptor::open(staged, O_WRONLY | O_CREAT | O_EXCL);
  bool text = true;
  bool line_open = false;
  stream_unchanged(source.file, content, context, [&](std::string_view piece) {
    copy.write(piece);
    text = text && piece.find('\0') == std::string_view::npos;
    line_open = !piece.ends_with('\n');
  });
  // AMPL's readers refuse a last line that has no ending.
  if (text && line_open) copy.write("\n");
  return staged;
}

void require_unchanged(const fs::path& file, Digest content, const WorkerContext& context) {
  stream_unchanged(file, content, context, [](std::string_view) {});
}

void require_room(const fs::path& folder) {
  // With less room than this, a full disk is the likely reason for a missing solution.
  constexpr std::uintmax_t min_free_bytes = 1 << 20;
  const fs::path scratch = folder.parent_path();
  std::error_code ignored;
  if (fs::space(scratch, ignored).available >= min_free_bytes) return;
  fs::remove_all(folder, ignored);
  if (fs::space(scratch, ignored).available >= min_free_bytes) return;
  throw std::runtime_error(
      fmt::format("no space left in {}; free some, or set TMPDIR", scratch.parent_path().string()));
}

}  // namespace tourney::workers
