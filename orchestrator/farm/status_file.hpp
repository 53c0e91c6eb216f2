#pragma once

#include <condition_variable>
#include <filesystem>
#include <mutex>
#include <optional>
#include <thread>

#include "base/terminal/progress.hpp"
#include "orchestrator/namespace.hpp"

namespace tourney::orchestrator {

/// What a coordinator tells `tourney status` and `tourney launch`, through a file beside the
/// results.
struct FarmStatus {
  /// Rises every second while the coordinator is alive and its message loop turns.
  std::uint64_t beat = 0;
  Progress progress;
  /// The exit status once the command is over, else -1. A recovering mpirun does not pass it on.
  int exit_status = -1;
};

std::optional<FarmStatus> read_status_file(const std::filesystem::path& results);

/// Writes the pulse, and removes it in the end.
class StatusFile {
 public:
  explicit StatusFile(std::filesystem::path results);
  StatusFile(const StatusFile&) = delete;
  StatusFile& operator=(const StatusFile&) = delete;
  ~StatusFile();

  /// From this call until `rest`, it beats only as long as this is called again and again.
  void turn(const Progress& progress);
  void rest();

  /// For a launcher to find, once the StatusFile is gone.
  static void leave_exit_status(const std::filesystem::path& results, int status);

 private:
  void keep_beating(const std::stop_token& stop);

  std::filesystem::path results_;
  std::mutex mutex_;
  FarmStatus state_;
  bool looping_ = false;
  bool turned_ = false;
  std::jthread thread_;
};

}  // namespace tourney::orchestrator
