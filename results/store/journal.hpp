#pragma once

#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>

#include "base/text/descriptor.hpp"
#include "results/record/results.hpp"

// An HDF5 file does not survive a crash in the middle of a write. So each finished run is first
// appended to a journal, and the results file is only ever replaced as a whole.

namespace tourney::results {

/// Appends checksummed records to a new file. A record survives the death of this process as soon
/// as append() returns, and the death of its host about a second later. A background thread does
/// the syncing, so that the coordinator never waits for the disk.
class Journal {
 public:
  /// Creates `file`. Throws std::system_error if it already exists.
  explicit Journal(const std::filesystem::path& file);

  /// Appends the run, and returns it with the location of its details. Throws std::system_error if
  /// the disk refuses the write, and the earlier records then stay whole.
  StoredRun append(const FinishedRun& finished);
  void append(const Host& host);

 private:
  DetailLocation::Range write(const std::string& payload);
  void keep_synced(const std::stop_token& stop);

  Descriptor file_;
  std::uint64_t size_ = 0;
  /// This guards `dirty_` and `sync_failure_`, which the syncing thread shares.
  std::mutex mutex_;
  std::condition_variable_any written_;
  bool dirty_ = false;
  std::exception_ptr sync_failure_;
  /// The thread comes last, so that it stops before the members that it uses are destroyed.
  std::jthread syncer_;
};

/// Adds a journal's runs and hosts to `results`, which must be arranged afterwards. Records that
/// are torn or damaged are skipped. Returns the number of runs added.
std::size_t replay_journal(const Descriptor& file, Results& results);

/// Returns the details in one record. Throws std::runtime_error if the record is no longer intact.
RunDetail read_journalled_detail(const Descriptor& file, DetailLocation::Range record);

}  // namespace tourney::results
