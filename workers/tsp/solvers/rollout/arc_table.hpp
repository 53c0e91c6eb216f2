#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

#include "workers/tsp/solvers/rollout/step_search.hpp"

namespace tourney::workers::tsp {

/// Narrow, so that more of the tables stay in the cache.
using ShortCity = std::uint16_t;

/// A sum of reduced distances.
using Excess = std::int64_t;

struct Arc {
  ShortCity to;
  std::uint32_t excess;
};

/// Each city's arcs, nearest first, priced in reduced distances.
///
/// Every city that remains is entered once and left once, so taking a constant off all arcs into it
/// or out of it shifts every completion alike. The constants are as large as leaves no arc
/// negative. A partial sum of what is left, its excess, is thus a lower bound on the whole.
class ArcTable {
 public:
  /// Unfit for use if `stop` is raised meanwhile.
  ArcTable(const Cities& cities, Team& team, const std::atomic<bool>& stop);

  /// Drops the arcs into visited cities, when there are enough of them to be worth it. Unless
  /// `reprice` is false, which keeps earlier excesses valid, it then raises the constants too.
  void narrow(const PartialTour& tour, bool reprice);

  /// Ties go to the lowest city. It has every city that remains, and perhaps visited ones.
  [[nodiscard]] const Arc* arcs_from(City city) const { return &arcs_[city * stride_]; }

  [[nodiscard]] Excess excess(City from, City to) const {
    return distances_[static_cast<std::size_t>(from) * size_ + to] - leaving_[from] - entering_[to];
  }

  /// The length of a whole tour that extends `tour`, less the excess of the arcs it adds.
  [[nodiscard]] Length base_length(const PartialTour& tour) const;

 private:
  void price(const PartialTour& tour);

  Team& team_;
  std::size_t size_;
  std::size_t stride_;
  std::unique_ptr<Distance[]> distances_;  // NOLINT(modernize-avoid-c-arrays): left unfilled.
  std::unique_ptr<Arc[]> arcs_;            // NOLINT(modernize-avoid-c-arrays)
  std::vector<std::int64_t> entering_;
  std::vector<std::int64_t> leaving_;
  /// The cities that remained at the last narrowing.
  std::size_t listed_ = 0;
};

}  // namespace tourney::workers::tsp
