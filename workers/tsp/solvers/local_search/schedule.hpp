#pragma once

#include <algorithm>
#include <atomic>
#include <cmath>

#include "base/values/random.hpp"
#include "base/values/units.hpp"
#include "workers/namespace.hpp"

namespace tourney::workers::tsp {

/// How long an iterated search goes on, and how much worse a solution it accepts meanwhile. It
/// cools as the rounds or the time run out, whichever is sooner; so it is repeatable if time is
/// ample.
class Schedule {
 public:
  Schedule(std::int64_t rounds, Seconds time, const std::atomic<bool>& stop)
      : rounds_(static_cast<double>(rounds)), time_(time), stop_(stop) {}

  [[nodiscard]] bool out_of_time() const { return stop_ || clock_.elapsed() >= time_; }

  /// Starts a round; false if there is none left.
  bool next_round() {
    const Seconds elapsed = clock_.elapsed();
    round_ += 1;
    // The first tenth of the time does not count, as the start is slow on any schedule.
    progress_ = std::max(round_ / rounds_, (elapsed / time_ - 0.1) / 0.9);
    return round_ <= rounds_ && elapsed < time_ && !stop_;
  }

  /// How much worse this round may leave the solution, where `heat` is typical at the start.
  double tolerance(double heat, Random& random) const {
    return -heat * std::pow(1 - progress_, 2) * std::log(1 - random.uniform());
  }

 private:
  double rounds_;
  Seconds time_;
  const std::atomic<bool>& stop_;
  Stopwatch clock_;
  double round_ = 0;
  double progress_ = 0;
};

}  // namespace tourney::workers::tsp
