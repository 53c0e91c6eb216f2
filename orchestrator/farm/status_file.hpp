#pragma once

#include <condition_variable>
#include <filesystem>
#include <mutex>
#include <optional>
#include <thread>

#include "base/terminal/progress.hpp"
#include "orchestrator/namespace.hpp"

namespace tourney::orchestrator {

/// A coordinator tells this to `tourney status` and `tourney launch`, through a file beside the
/// results.
struct FarmStatus {
  /// This counter rises every second while the coordinator is alive and its message loop turns.
  std::uint64_t beat = 0;
  Progress progress;
  /// This is -1 until the command is over. An mpirun that survives lost ranks does not pass the
  /// exit status on, so the launcher reads it here.
  int exit_status = -1;
};

/// Returns nothing if the results have no status file, or it cannot be read.
std::optional<FarmStatus> read_status_file(const std::filesystem::path& results);

/// Removes the status file, if there is one.
void remove_status_file(const std::filesystem::path& results);

/// A StatusFile rewrites the file every second from a thread of its own, and removes it in the end.
class StatusFile {
 public:
  explicit StatusFile(std::filesystem::path results);
  StatusFile(const StatusFile&) = delete;
  StatusFile& operator=(const StatusFile&) = delete;
  ~StatusFile();

  /// Records the progress. From now until `end_stage`, the beat rises only while these calls keep
  /// coming, so the launcher can tell a message loop that hangs.
  void update(const Progress& progress);
  /// Lets the beat rise by itself again, as the work between stages may take long.
  void end_stage();

  /// Writes the exit status for a launcher to find. The StatusFile must be gone by then.
  static void leave_exit_status(const std::filesystem::path& results, int status);

 private:
  void keep_beating(const std::stop_token& stop);

  std::filesystem::path results_;
  std::mutex mutex_;
  FarmStatus state_;
  bool in_stage_ = false;
  bool updated_ = false;
  std::jthread thread_;
};

}  // namespace tourney::orchestrator
