#include "orchestrator/farm/status_file.hpp"

#include <utility>

#include "base/text/input_file.hpp"
#include "base/values/encoding.hpp"
#include "results/store/results_lock.hpp"

namespace tourney::orchestrator {

TOURNEY_ENCODE(PulseState, beat, progress, exit_status);

namespace {

namespace fs = std::filesystem;

/// A missed pulse loses nothing, so a failure to write it is passed over.
void write_pulse(const fs::path& results, const PulseState& state) {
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

std::optional<PulseState> read_pulse(const fs::path& results) {
  try {
    return unpack(read_file(companion(results, "pulse"))).get<PulseState>();
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

Pulse::Pulse(fs::path results)
    : results_(std::move(results)),
      thread_([this](const std::stop_token& stop) { keep_beating(stop); }) {}

Pulse::~Pulse() {
  thread_ = {};
  std::error_code ignored;
  fs::remove(companion(results_, "pulse"), ignored);
}

void Pulse::turn(const Progress& progress) {
  const std::lock_guard lock(mutex_);
  state_.progress = progress;
  looping_ = turned_ = true;
}

void Pulse::rest() {
  const std::lock_guard lock(mutex_);
  looping_ = false;
}

void Pulse::leave_exit_status(const fs::path& results, int status) {
  write_pulse(results, {0, {}, status});
}

void Pulse::keep_beating(const std::stop_token& stop) {
  std::condition_variable_any never;
  std::unique_lock lock(mutex_);
  do {
    if (std::exchange(turned_, false) || !looping_) ++state_.beat;
    const PulseState state = state_;
    lock.unlock();
    write_pulse(results_, state);
    lock.lock();
    never.wait_for(lock, stop, std::chrono::seconds(1), [] { return false; });
  } while (!stop.stop_requested());
}

}  // namespace tourney::orchestrator
