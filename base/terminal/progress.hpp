#pragma once

#include <string>
#include <vector>

#include "base/values/encoding.hpp"
#include "base/values/units.hpp"

// This file shows how far a stage of a campaign has got, and estimates the time left.

namespace tourney::base {

/// This is the state of a stage. `done` and `total` count tasks, and `left` is missing until the
/// first task is done.
struct Progress {
  std::string stage;
  std::size_t done = 0;
  std::size_t total = 0;
  int workers = 0;
  Seconds elapsed{0};
  Seconds left{missing};
};

/// Returns a line such as "120/300 runs (40%), 1m10s elapsed, about 1m45s left".
std::string describe(const Progress& progress);

/// Shows progress as a bar on a terminal. In a log it prints lines instead, at growing intervals.
class ProgressDisplay {
 public:
  ProgressDisplay(std::string stage, std::size_t total);
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;
  ~ProgressDisplay();

  /// Records that `done` tasks have finished so far, updates the display, and returns the new
  /// state.
  const Progress& update(std::size_t done, int workers);

 private:
  Progress progress_;
  Stopwatch clock_;
  /// These pairs record when each count of finished tasks was first seen.
  std::vector<std::pair<std::size_t, Seconds>> milestones_{{0, Seconds(0)}};
  /// The next line of a log is due at this time. A stage that ends before the first prints none.
  Seconds next_line_{2};
};

TOURNEY_ENCODABLE(Progress);

}  // namespace tourney::base
