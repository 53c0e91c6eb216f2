#include "results/store/journal.hpp"

#include <endian.h>
#include <fcntl.h>

#include <array>
#include <cstring>
#include <optional>
#include <utility>

#include "results/record/encoding.hpp"

namespace tourney::results {
namespace {

/// The pause between syncs lets many short runs share one. It bounds what a power cut can lose.
constexpr std::chrono::milliseconds sync_interval{500};

// A record is this mark, then the payload's size and digest as little-endian 64-bit integers, and
// then the payload in CBOR. The mark lets a reader find the next record after a damaged one.
constexpr std::string_view mark{"\xF0tourny\n", 8};
using Header = std::array<std::uint64_t, 2>;
constexpr std::size_t header_size = mark.size() + sizeof(Header);

Digest digest_of(std::string_view payload) { return Hasher().stream(payload).digest(); }

/// Returns the payload of the record at `offset`, or nothing if the record is torn or damaged.
std::optional<std::string> read_record(const Descriptor& file, std::uint64_t offset,
                                       std::uint64_t end) {
  const std::string opening = file.read_at(offset, header_size);
  if (opening.size() < header_size || !opening.starts_with(mark)) return std::nullopt;
  Header header{};
  std::memcpy(header.data(), &opening[mark.size()], sizeof header);
  if (le64toh(header[0]) > end - offset) return std::nullopt;
  std::string payload = file.read_at(offset + header_size, le64toh(header[0]));
  if (digest_of(payload) != le64toh(header[1])) return std::nullopt;
  return payload;
}

/// Returns the offset of the next mark, or `end` if there is none. The reads overlap, so that a
/// mark which straddles two of them is found.
std::uint64_t find_mark(const Descriptor& file, std::uint64_t offset, std::uint64_t end) {
  constexpr std::size_t step = 1 << 16;
  for (; offset < end; offset += step) {
    const std::size_t found = file.read_at(offset, step + mark.size()).find(mark);
    if (found != std::string::npos) return offset + found;
  }
  return end;
}

StoredRun with_location(const FinishedRun& finished, DetailLocation::Range record) {
  const RunDetail& detail = finished.detail;
  return {
      finished.run,
      {{0, detail.log.size()}, {0, detail.solution.size()}, {0, detail.history.size()}, record}};
}

}  // namespace

Journal::Journal(const std::filesystem::path& file)
    : file_(Descriptor::open(file, O_WRONLY | O_CREAT | O_EXCL | O_APPEND)),
      syncer_([this](const std::stop_token& stop) { keep_synced(stop); }) {}

StoredRun Journal::append(const FinishedRun& finished) {
  return with_location(finished, write(pack(finished)));
}

void Journal::append(const Host& host) { write(pack({{"host", host}})); }

DetailLocation::Range Journal::write(const std::string& payload) {
  const Header header{htole64(payload.size()), htole64(digest_of(payload))};
  std::string record(mark);
  record.resize(header_size);
  std::memcpy(&record[mark.size()], header.data(), sizeof header);
  record += payload;
  try {
    file_.write(record);
  } catch (const std::system_error&) {
    file_.truncate(size_);
    throw;
  }
  const DetailLocation::Range range{std::exchange(size_, size_ + record.size()), record.size()};
  const std::lock_guard lock(mutex_);
  if (sync_failure_) std::rethrow_exception(sync_failure_);
  if (!std::exchange(dirty_, true)) written_.notify_one();
  return range;
}

void Journal::keep_synced(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (written_.wait(lock, stop, [&] { return dirty_; })) {
    dirty_ = false;
    lock.unlock();
    try {
      file_.sync();
    } catch (const std::system_error&) {
      lock.lock();
      sync_failure_ = std::current_exception();
      return;
    }
    lock.lock();
    written_.wait_for(lock, stop, sync_interval, [] { return false; });
  }
}

std::size_t replay_journal(const Descriptor& file, Results& results) {
  const std::size_t before = results.runs.size();
  const std::uint64_t end = file.size();
  for (std::uint64_t offset = 0; offset < end;) {
    const auto payload = read_record(file, offset, end);
    if (!payload) {
      offset = find_mark(file, offset + 1, end);
      continue;
    }
    const DetailLocation::Range range{offset, header_size + payload->size()};
    const Json record = unpack(*payload);
    if (record.contains("run"))
      results.runs.push_back(with_location(record.get<FinishedRun>(), range));
    if (record.contains("host")) results.note_host(record["host"].get<Host>());
    offset += range.size;
  }
  return results.runs.size() - before;
}

RunDetail read_journalled_detail(const Descriptor& file, DetailLocation::Range record) {
  const auto payload = read_record(file, record.start, record.start + record.size);
  if (!payload) throw std::runtime_error("the journal was changed by another program");
  return unpack(*payload).at("detail").get<RunDetail>();
}

}  // namespace tourney::results
