#pragma once

#include <optional>

#include "workers/tsp/model/neighbours.hpp"
#include "workers/tsp/solvers/local_search/schedule.hpp"

// What the searches for one salesman know of an instance.

namespace tourney::workers::tsp {

/// Holds the candidate edges and a quick way to measure any edge. Threads may share it.
class SearchGraph {
 public:
  /// Lists fewer candidates if `schedule` runs out of time. The cities must outlive the graph.
  SearchGraph(const Cities& cities, const Schedule& schedule);

  /// Returns an instance with the same distances, which may be a table of them.
  [[nodiscard]] const Cities& cities() const { return table_ ? *table_ : cities_; }
  [[nodiscard]] const CityIndex& index() const { return index_; }
  /// A symmetric instance's lists have at most 13 entries.
  [[nodiscard]] const Neighbours& neighbours() const { return neighbours_; }

 private:
  const Cities& cities_;
  CityIndex index_;
  Neighbours neighbours_;
  std::optional<Cities> table_;
};

}  // namespace tourney::workers::tsp
