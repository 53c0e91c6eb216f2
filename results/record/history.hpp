#pragma once

#include <optional>
#include <vector>

#include "results/record/bounds.hpp"

namespace tourney::results {

struct BoundChange {
  Seconds time{0};
  Bounds bounds;
  friend bool operator==(const BoundChange&, const BoundChange&) = default;
};

/// A run's bounds as they changed, oldest first.
using History = std::vector<BoundChange>;

/// Appends `change` if it is one. Changes within 1 % of the elapsed time of each other are merged
/// into the later one, which keeps a history to about a thousand entries, but never across `limit`.
void record_change(History& history, BoundChange change, Seconds limit);

/// The bounds at `time`; nothing if the history starts later.
std::optional<Bounds> bounds_at(const History& history, Seconds time);

}  // namespace tourney::results
