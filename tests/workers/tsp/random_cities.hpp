#pragma once

#include <algorithm>

#include "base/values/random.hpp"
#include "tests/support/namespace.hpp"
#include "workers/tsp/model/cities.hpp"

// Random instances for the tests that compare a solver with a plain version of it.

namespace tourney::workers::tsp {

/// Returns an instance that is full of ties: it has few distinct distances, or points on a small
/// grid. The seed chooses the metric; matrices are asymmetric, and have negative entries.
inline Cities tied_cities(int size, std::uint64_t seed) {
  Random random(seed);
  const auto metric = static_cast<Metric>(seed % 14 > 10 ? 0 : seed % 14);
  const std::size_t spread = 2 + random.below(12);
  const auto draw = [&] { return static_cast<int>(random.below(spread)) - 1; };
  if (metric == Metric::matrix) {
    std::vector<Distance> matrix(static_cast<std::size_t>(size) * size);
    std::ranges::generate(matrix, draw);
    return {size, matrix};
  }
  const bool spatial =
      metric == Metric::xray1 || metric == Metric::xray2 || metric == Metric::manhattan;
  std::vector<Point> points(size);
  for (Point& point : points) {
    point = {(spatial ? 30 : 1.3) * draw(), 0.7 * draw(), spatial ? 1.0 * draw() : 0};
  }
  return {metric, points};
}

}  // namespace tourney::workers::tsp
