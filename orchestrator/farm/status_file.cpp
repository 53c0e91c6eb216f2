#include "orchestrator/farm/status_file.hpp"

#include <utility>

#include "base/text/input_file.hpp"
#include "base/values/encoding.hpp"
#include "results/store/results_lock.hpp"

namespace tourney::orchestrator {

TOURNEY_ENCODE(FarmStatus, beat, progress, exit_status);

namespace {

namespace fs = std::filesystem;

/// A missed pulse loses nothing, so a failure to write it is passed over.
void write_status_file(const fs::path& results, const FarmStatus& state) {
  const fs::path draft = companion(results, "pulse-draft");
  std::error_code ignored;
  try {
    write_file(draft, pack(state));
    fs::rename(draft, companion(results, "pulse"));
  } catch (const std::system_error&) {
    fs::remove(draft, ignored);
  }
}

}  // namespace

std::optional<FarmStatus> read_status_file(const fs::path& results) {
  try {
    return unpack(read_file(companion(results, "pulse"))).get<FarmStatus>();
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

StatusFile::StatusFile(fs::path results)
    : results_(std::move(results)),
      thread_([this](const std::stop_token& stop) { keep_beating(stop); }) {}

StatusFile::~StatusFile() {
  thread_ = {};
  std::error_code ignored;
  fs::remove(companion(results_, "pulse"), ignored);
}

void StatusFile::turn(const Progress& progress) {
  const std::lock_guard lock(mutex_);
  state_.progress = progress;
  looping_ = turned_ = true;
}

void StatusFile::rest() {
  const std::lock_guard lock(mutex_);
  looping_ = false;
}

void StatusFile::leave_exit_status(const fs::path& results, int status) {
  write_status_file(results, {0, {}, status});
}

void StatusFile::keep_beating(const std::stop_token& stop) {
  std::condition_variable_any never;
  std::unique_lock lock(mutex_);
  do {
    if (std::exchange(turned_, false) || !looping_) ++state_.beat;
    const FarmStatus state = state_;
    lock.unlock();
    write_status_file(results_, state);
    lock.lock();
    never.wait_for(lock, stop, std::chrono::seconds(1), [] { return false; });
  } while (!stop.stop_requested());
}

}  // namespace tourney::orchestrator
