#include "results/record/history.hpp"

#include <algorithm>

namespace tourney::results {

void record_change(History& history, BoundChange change, Seconds limit) {
  if (change.bounds == (history.empty() ? Bounds{} : history.back().bounds)) return;
  const std::size_t size = history.size();
  const bool crowded = size >= 2 && change.time < 1.01 * history[size - 2].time + Seconds(1e-4);
  if (crowded && (change.time > limit) == (history.back().time > limit)) history.pop_back();
  history.push_back(change);
}

std::optional<Bounds> bounds_at(const History& history, Seconds time) {
  const auto later = std::ranges::upper_bound(history, time, {}, &BoundChange::time);
  if (later == history.begin()) return std::nullopt;
  return std::prev(later)->bounds;
}

}  // namespace tourney::results
