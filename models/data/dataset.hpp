#pragma once

#include "models/data/matrix.hpp"

namespace tourney::models {

/// What selectors are learned from and judged on.
struct Dataset {
  /// A column for each feature; a value that is not finite is missing.
  Matrix features;
  /// A column for each solver: the best KPI over its own, from 0 to 1.
  Matrix scores;
  /// A column for each solver: the metric in use, signed so that more is better.
  Matrix merits;
  /// Each row's family, numbered from 0.
  std::vector<std::uint32_t> families;

  [[nodiscard]] std::size_t size() const { return families.size(); }

  [[nodiscard]] Dataset take(const Rows& rows) const {
    Dataset part{features.take(rows), scores.take(rows), merits.take(rows), {}};
    for (const std::uint32_t row : rows) part.families.push_back(families[row]);
    return part;
  }
};

}  // namespace tourney::models
