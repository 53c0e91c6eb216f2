#include "results/record/history.hpp"

#include <algorithm>

namespace tourney::results {
namespace {

/// Entries are kept this far apart in time. The ratio makes a history grow only with the logarithm
/// of the run's time, and the step does the thinning near time zero.
constexpr double min_time_ratio = 1.01;
constexpr Seconds min_time_step{1e-4};

}  // namespace

void record_change(History& history, BoundChange change, Seconds limit) {
  if (change.bounds == (history.empty() ? Bounds{} : history.back().bounds)) return;
  const std::size_t size = history.size();
  const bool crowded =
      size >= 2 && change.time < min_time_ratio * history[size - 2].time + min_time_step;
  if (crowded && (change.time > limit) == (history.back().time > limit)) history.pop_back();
  history.push_back(change);
}

std::optional<Bounds> bounds_at(const History& history, Seconds time) {
  const auto later = std::ranges::upper_bound(history, time, {}, &BoundChange::time);
  if (later == history.begin()) return std::nullopt;
  return std::prev(later)->bounds;
}

}  // namespace tourney::results
