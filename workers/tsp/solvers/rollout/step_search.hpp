#pragma once

#include <memory>
#include <vector>

#include "workers/tsp/solvers/rollout/engine.hpp"

namespace tourney::workers::tsp {

/// A tour under construction.
struct PartialTour {
  /// Never empty.
  Tour visited;
  /// In ascending order.
  std::vector<City> remaining;
  /// Of the path through `visited`.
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

/// For a lookahead of 1: keeps every candidate's completion, and mends it from step to step.
std::unique_ptr<StepSearch> mending_search(const Cities& cities, const Crew& crew);

/// For a lookahead of 2 or more: the sequences that differ only in their last city but one are
/// detours from a single completion.
std::unique_ptr<StepSearch> detour_search(const Cities& cities, int lookahead, const Crew& crew);

}  // namespace tourney::workers::tsp
