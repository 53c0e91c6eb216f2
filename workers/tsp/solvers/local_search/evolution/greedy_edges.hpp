#pragma once

#include <vector>

#include "base/values/random.hpp"
#include "workers/tsp/solvers/local_search/search_graph.hpp"

// The tours from which a population starts.

namespace tourney::workers::tsp {

/// Builds tours that are fairly short and differ from each other everywhere. Distances must be
/// symmetric.
class GreedyEdges {
 public:
  explicit GreedyEdges(const SearchGraph& graph);

  /// Each edge seems longer by a random fraction, up to `noise`.
  [[nodiscard]] Tour build(double noise, Random& random) const;

 private:
  struct Candidate {
    float weight;
    City from;
    City to;
  };

  const SearchGraph& graph_;
  std::vector<Candidate> candidates_;
};

}  // namespace tourney::workers::tsp
