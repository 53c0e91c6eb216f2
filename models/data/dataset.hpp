#pragma once

#include "models/data/matrix.hpp"

namespace tourney::models {

/// Holds the data that selectors are trained and judged on. Each matrix has a row for each
/// instance.
struct Dataset {
  /// This has a column for each feature. A value that is not finite is missing.
  Matrix features;
  /// This has a column for each solver, with its score from 0 to 1: the best KPI on the instance
  /// divided by the solver's own. Most learners are trained to predict it.
  Matrix scores;
  /// This has a column for each solver, with the metric that selectors are judged by, signed so
  /// that more is better. A merit is thus either the score or minus the PAR10.
  Matrix merits;
  /// This gives each row's family of sibling instances, numbered from 0.
  std::vector<std::uint32_t> families;

  [[nodiscard]] std::size_t size() const { return families.size(); }

  /// Returns a copy of the given rows, in their order.
  [[nodiscard]] Dataset take(const Rows& rows) const {
    Dataset part{features.take(rows), scores.take(rows), merits.take(rows), {}};
    for (const std::uint32_t row : rows) part.families.push_back(families[row]);
    return part;
  }
};

}  // namespace tourney::models
