#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

#include "workers/tsp/solvers/rollout/step_search.hpp"

// The sorted arcs and reduced distances with which rollout's fast searches prune their candidates.

namespace tourney::workers::tsp {

/// This type is narrow, so that more of the tables stay in the cache.
using ShortCity = std::uint16_t;

/// An excess is a sum of reduced distances.
using Excess = std::int64_t;

struct Arc {
  ShortCity to;
  std::uint32_t excess;
};

/// Lists each city's arcs, nearest first, with their reduced distances.
///
/// Every city that remains is entered once and left once, so taking a constant off all arcs into it
/// or out of it shifts every completion alike. The constants are as large as they can be with no
/// arc negative, as in the matrix reduction of Little, Murty, Sweeney and Karel (1963). The excess
/// of a part of a completion is thus a lower bound on the excess of the whole.
class ArcTable {
 public:
  /// The table must not be used if `stop` is raised while it is being built.
  ArcTable(const Cities& cities, Team& team, const std::atomic<bool>& stop);

  /// Drops the arcs into visited cities, when there are enough of them to be worth it. Unless
  /// `reprice` is false, which keeps earlier excesses valid, it then raises the constants too.
  void narrow(const PartialTour& tour, bool reprice);

  /// Returns the arcs to every other city that remains, and perhaps to visited ones. They come
  /// nearest first, and ties go to the lowest city.
  [[nodiscard]] const Arc* arcs_from(City city) const { return &arcs_[city * stride_]; }

  [[nodiscard]] Excess excess(City from, City to) const {
    return distances_[static_cast<std::size_t>(from) * size_ + to] - leaving_[from] - entering_[to];
  }

  /// Returns the length of any whole tour that extends `tour`, less the excess of the arcs it adds.
  [[nodiscard]] Length base_length(const PartialTour& tour) const;

 private:
  /// Computes the constants: first for the arcs into each city, then for those out of it.
  void price(const PartialTour& tour);

  Team& team_;
  std::size_t size_;
  std::size_t stride_;
  std::unique_ptr<Distance[]> distances_;  // NOLINT(modernize-avoid-c-arrays): left unfilled.
  std::unique_ptr<Arc[]> arcs_;            // NOLINT(modernize-avoid-c-arrays)
  std::vector<std::int64_t> entering_;
  std::vector<std::int64_t> leaving_;
  /// This many cities remained at the last narrowing.
  std::size_t listed_ = 0;
};

}  // namespace tourney::workers::tsp
