#pragma once

#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>

#include "base/text/descriptor.hpp"
#include "results/record/results.hpp"

namespace tourney::results {

/// Appends checksummed records to a new file. A record survives the death of this process once
/// `append` returns, and the death of its host a second later.
class Journal {
 public:
  explicit Journal(const std::filesystem::path& file);

  /// Throws std::system_error if the disk refuses; records written before stay whole.
  StoredRun append(const FinishedRun& finished);
  void append(const Host& host);

 private:
  DetailLocation::Range write(const std::string& payload);
  void keep_synced(const std::stop_token& stop);

  Descriptor file_;
  std::uint64_t size_ = 0;
  std::mutex mutex_;
  std::condition_variable_any written_;
  bool dirty_ = false;
  std::exception_ptr sync_failure_;
  std::jthread syncer_;
};

/// Adds a journal's runs and hosts to `results`, which must be arranged afterwards. Passes over
/// what is torn or damaged. Returns the number of runs.
std::size_t replay_journal(const Descriptor& file, Results& results);

RunDetail read_journalled_detail(const Descriptor& file, DetailLocation::Range record);

}  // namespace tourney::results
