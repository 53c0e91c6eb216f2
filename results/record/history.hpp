#pragma once

#include <optional>
#include <vector>

#include "results/record/bounds.hpp"

// A history records how a run's bounds moved over time. It is what lets a run be scored again at a
// shorter time limit or a looser gap.

namespace tourney::results {

struct BoundChange {
  Seconds time{0};
  Bounds bounds;
  friend bool operator==(const BoundChange&, const BoundChange&) = default;
};

/// The changes are in order of time.
using History = std::vector<BoundChange>;

/// Appends `change`, unless the bounds are the same as before. Changes within 1 % of the elapsed
/// time of each other are merged into the later one, which keeps a history to a few thousand
/// entries. Changes on different sides of `limit` are never merged, as only the earlier one counts.
void record_change(History& history, BoundChange change, Seconds limit);

/// Returns the bounds at `time`, or nothing if the history starts later.
std::optional<Bounds> bounds_at(const History& history, Seconds time);

}  // namespace tourney::results
