#pragma once

#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "results/record/results.hpp"

namespace tourney::results {

/// The least time in which each seed of an instance has been solved beyond doubt. Solvers are
/// compared seed by seed, so they cap each other seed by seed.
class WinningTimes {
 public:
  WinningTimes() = default;
  /// From the instance's runs so far.
  WinningTimes(const Results& results, std::span<const StoredRun* const> runs);

  /// Infinite if there is none.
  [[nodiscard]] Seconds of(std::int64_t seed) const;
  /// Whether another run had solved the instance by the time at which `run` was capped.
  [[nodiscard]] bool had_rival(const Run& run) const { return of(run.seed) <= run.time; }

 private:
  std::map<std::int64_t, Seconds> by_seed_;
};

/// A run that takes this long scores less than 1 / `factor` against the winner.
inline Seconds cap_after(Seconds winning_time, double factor) {
  return factor * (Seconds(1) + winning_time);
}

/// The capped runs that the results' budget does not account for: all if there is none, and those
/// whose winner has since been refuted or outdated. The results must be arranged.
std::vector<const StoredRun*> unfounded_caps(const Results& results);

/// The time for which a run held its cores, in seconds of one core.
Seconds cost_of(const Run& run, const Limits& limits);
/// Of the current runs.
Seconds total_cost(const Results& results);

}  // namespace tourney::results
