#pragma once

#include <atomic>
#include <limits>
#include <memory>
#include <vector>

#include "workers/tsp/cities.hpp"
#include "workers/tsp/rollout/team.hpp"

namespace tourney::tsp {

/// A tour under construction.
struct PartialTour {
  /// Never empty.
  Tour visited;
  /// In ascending order.
  std::vector<City> remaining;
  /// Of the path through `visited`.
  Length length;
};

/// A sequence of next cities, and the length of the whole tour when greedy completes it.
struct Choice {
  Length length{std::numeric_limits<std::int64_t>::max()};
  std::vector<City> sequence;

  /// Shorter first, then lexicographically: the order in which rollout prefers them.
  friend std::strong_ordering operator<=>(const Choice&, const Choice&) = default;
};

/// Finds the best sequence for one step of a rollout, sharing the work among a team.
class StepSearch {
 public:
  virtual ~StepSearch() = default;

  /// Each call's `tour` is the last one's with one more city, and some city remains. Some sequence
  /// is known to give at most `bound`, so longer ones may be passed over. Once `stop` is raised it
  /// returns the best it has seen, perhaps nothing, and is not called again.
  virtual Choice best(const PartialTour& tour, Length bound, const std::atomic<bool>& stop) = 0;
};

/// For a lookahead of 1: keeps every candidate's completion, and mends it from step to step.
std::unique_ptr<StepSearch> mending_search(const Cities& cities, Team& team,
                                           const std::atomic<bool>& stop);

/// For a lookahead of 2 or more: the sequences that differ only in their last city but one are
/// detours from a single completion.
std::unique_ptr<StepSearch> detour_search(const Cities& cities, int lookahead, Team& team,
                                          const std::atomic<bool>& stop);

/// For any lookahead, with no n × n table: completes each sequence in a spatial index.
std::unique_ptr<StepSearch> indexed_search(const Cities& cities, int lookahead, Team& team);

}  // namespace tourney::tsp
