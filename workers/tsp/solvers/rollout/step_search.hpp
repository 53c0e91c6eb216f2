#pragma once

#include <memory>
#include <vector>

#include "workers/tsp/solvers/rollout/engine.hpp"

// The fast searches for one step of rollout with one salesman.

namespace tourney::workers::tsp {

/// Holds a tour under construction.
struct PartialTour {
  /// It always has at least the first city.
  Tour visited;
  /// These are in ascending order.
  std::vector<City> remaining;
  /// This is the length of the path through `visited`.
  Length length;
};

/// Finds what SequenceSearch would for one salesman, far faster, with tables of n × n entries.
class StepSearch {
 public:
  virtual ~StepSearch() = default;

  /// Each call's `tour` is the last one's with one more city, and some city remains. Some sequence
  /// is known to give `known`, so longer ones may be passed over. Once the crew is told to stop it
  /// returns the best it has seen, perhaps nothing, and is not called again.
  virtual Choice operator()(const PartialTour& tour, Length known) = 0;
};

/// Returns the search for a lookahead of 1, which mends every candidate's completion at each step.
std::unique_ptr<StepSearch> mending_search(const Cities& cities, const Crew& crew);

/// Returns the search for a lookahead of 2 or more, which treats many sequences as detours from a
/// single completion.
std::unique_ptr<StepSearch> detour_search(const Cities& cities, int lookahead, const Crew& crew);

}  // namespace tourney::workers::tsp
