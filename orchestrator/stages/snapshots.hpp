#pragma once

#include <atomic>
#include <future>

#include "orchestrator/namespace.hpp"
#include "results/store/store.hpp"

namespace tourney::orchestrator {

/// This keeps the HDF5 file fresh during a campaign, from another thread and in at most a twentieth
/// of the elapsed time. The journal is the record, so a snapshot that fails is only a warning.
class BackgroundSnapshots {
 public:
  explicit BackgroundSnapshots(const Store& store) : store_(store) {}
  BackgroundSnapshots(const BackgroundSnapshots&) = delete;
  BackgroundSnapshots& operator=(const BackgroundSnapshots&) = delete;
  /// Cancels a snapshot that is under way.
  ~BackgroundSnapshots() { cancelled_ = true; }

  /// Starts a snapshot if it is time and there are new runs. Until this object is gone, nobody else
  /// may read the details of `results`.
  void offer(const Results& results);

 private:
  /// A snapshot rewrites the whole file, so even a quick one is followed by this long a pause.
  static constexpr Seconds min_pause{10};
  /// A slow one is followed by a pause this many times as long as it took.
  static constexpr int pause_factor = 20;

  const Store& store_;
  Stopwatch since_last_;
  Seconds pause_ = min_pause;
  std::size_t runs_saved_ = 0;
  std::atomic<bool> cancelled_ = false;
  std::future<void> writing_;
};

}  // namespace tourney::orchestrator
