#pragma once

#include <string>
#include <vector>

#include "base/values/encoding.hpp"
#include "base/values/units.hpp"

namespace tourney::base {

/// How far a stage is.
struct Progress {
  std::string stage;
  std::size_t done = 0;
  std::size_t total = 0;
  int workers = 0;
  Seconds elapsed{0};
  Seconds left{missing};
};

/// "120/300 runs (40%), 1m10s elapsed, about 1m45s left"
std::string describe(const Progress& progress);

/// Estimates the time left, and shows it: as a bar on a terminal, else in lines that get rarer.
class ProgressDisplay {
 public:
  ProgressDisplay(std::string stage, std::size_t total);
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;
  ~ProgressDisplay();

  const Progress& update(std::size_t done, int workers);

 private:
  Progress progress_;
  Stopwatch clock_;
  /// When each count of finished tasks was first seen.
  std::vector<std::pair<std::size_t, Seconds>> milestones_{{0, Seconds(0)}};
  Seconds next_line_{2};
};

TOURNEY_ENCODABLE(Progress);

}  // namespace tourney::base
