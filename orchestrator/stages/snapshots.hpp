#pragma once

#include <atomic>
#include <future>

#include "orchestrator/namespace.hpp"
#include "results/store/store.hpp"

namespace tourney::orchestrator {

/// Keeps the HDF5 file fresh during a campaign, from another thread and in at most a twentieth of
/// the elapsed time. The journal is the record, so a snapshot that fails is only a warning.
class BackgroundSnapshots {
 public:
  explicit BackgroundSnapshots(const Store& store) : store_(store) {}
  BackgroundSnapshots(const BackgroundSnapshots&) = delete;
  BackgroundSnapshots& operator=(const BackgroundSnapshots&) = delete;
  /// Gives up one that is under way.
  ~BackgroundSnapshots() { cancelled_ = true; }

  /// Starts one if it is time and there are new runs. Until this object is gone, nobody else may
  /// read the details of `results`.
  void offer(const Results& results);

 private:
  const Store& store_;
  Stopwatch since_last_;
  Seconds pause_{10};
  std::size_t runs_saved_ = 0;
  std::atomic<bool> cancelled_ = false;
  std::future<void> writing_;
};

}  // namespace tourney::orchestrator
