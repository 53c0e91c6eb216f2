#include "results/store/results_lock.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <thread>

#include "base/text/input_error.hpp"
#include "base/values/units.hpp"

namespace tourney::results {
namespace {

/// A message quotes at most this much of the lock file, which names the holder's process and host.
constexpr std::size_t max_holder_length = 200;
/// A lock that is taken is tried again this often, which delays a start by too little to notice.
constexpr std::chrono::milliseconds retry_interval{20};

constexpr std::string_view holder_prefix = "process ";

struct flock whole_file() {
  struct flock range {};
  range.l_type = F_WRLCK;
  range.l_whence = SEEK_SET;
  return range;
}

/// Takes an open file description lock. Unlike a classic POSIX lock, it is not lost when this
/// process closes another descriptor of the same file.
bool try_lock(const Descriptor& file, const std::filesystem::path& path) {
  struct flock range = whole_file();
  if (::fcntl(file.number(), F_OFD_SETLK, &range) == 0) return true;
  if (errno == EAGAIN || errno == EACCES) return false;
  throw_errno(
      fmt::format("cannot lock {}; keep results on a file system with locks", path.string()));
}

}  // namespace

std::filesystem::path companion(const std::filesystem::path& results, std::string_view kind) {
  return fmt::format("{}.{}", std::filesystem::weakly_canonical(results).string(), kind);
}

ResultsLock::ResultsLock(const std::filesystem::path& results) : path_(companion(results, "lock")) {
  // The ranks of a killed mpirun live on for about a second; that is no reason to refuse.
  constexpr Seconds max_wait{2};
  const Stopwatch waited;
  while (true) {
    file_ = Descriptor::open(path_, O_RDWR | O_CREAT);
    if (try_lock(file_, path_)) {
      // The last holder removes the file as it leaves, and a lock on a removed file excludes
      // nobody.
      if (file_.is_at(path_)) break;
    } else if (waited.elapsed() > max_wait) {
      throw InputError(results,
                       fmt::format("in use: another tourney is already running on it ({}); "
                                   "see `tourney status`, or choose another file with -o",
                                   file_.read_at(0, max_holder_length)));
    }
    std::this_thread::sleep_for(retry_interval);
  }
  if (const std::string start = file_.read_at(0, holder_prefix.size());
      !start.empty() && start != holder_prefix) {
    throw InputError(path_,
                     "exists and is not tourney's lock; choose another name for the results");
  }
  std::array<char, 256> host{};
  ::gethostname(host.data(), host.size() - 1);
  file_.truncate(0);
  file_.write(fmt::format("{}{} on {}", holder_prefix, ::getpid(), host.data()));
}

ResultsLock::~ResultsLock() { ::unlink(path_.c_str()); }

bool ResultsLock::is_held(const std::filesystem::path& results) {
  const Descriptor file = Descriptor::open_if_present(companion(results, "lock"), O_RDONLY);
  struct flock range = whole_file();
  return file && ::fcntl(file.number(), F_OFD_GETLK, &range) == 0 && range.l_type != F_UNLCK;
}

}  // namespace tourney::results
