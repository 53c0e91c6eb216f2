#pragma once

#include <algorithm>
#include <atomic>
#include <cmath>

#include "base/values/random.hpp"
#include "base/values/units.hpp"
#include "workers/namespace.hpp"

// The cooling schedule of simulated annealing, which the local searches share.

namespace tourney::workers::tsp {

/// Decides how long an iterated search goes on, and how much worse a solution it accepts meanwhile.
/// It cools as the rounds or the time run out, whichever is sooner, so a search with ample time is
/// repeatable.
class Schedule {
 public:
  Schedule(std::int64_t rounds, Seconds time, const std::atomic<bool>& stop)
      : rounds_(static_cast<double>(rounds)), time_(time), stop_(stop) {}

  [[nodiscard]] bool out_of_time() const { return stop_ || clock_.elapsed() >= time_; }

  [[nodiscard]] Seconds time_left() const { return time_ - clock_.elapsed(); }

  /// Returns the schedule of a search that starts now, and may take this share of the time that is
  /// left.
  [[nodiscard]] Schedule part(std::int64_t rounds, double share) const {
    return {rounds, share * time_left(), stop_};
  }

  /// Starts a round, or returns false if none is left.
  bool next_round() {
    const Seconds elapsed = clock_.elapsed();
    round_ += 1;
    // This first part of the time does not count, as the start is slow on any schedule.
    constexpr double warm_up = 0.1;
    progress_ = std::max(round_ / rounds_, (elapsed / time_ - warm_up) / (1 - warm_up));
    return round_ <= rounds_ && elapsed < time_ && !stop_;
  }

  /// Draws how much worse this round may leave the solution, which amounts to the Metropolis rule.
  double tolerance(double first_temperature, Random& random) const {
    return -first_temperature * std::pow(1 - progress_, 2) * std::log(1 - random.uniform());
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
