#pragma once

// Tables that give each run one value, such as a cost or an accuracy, and no time. The value is
// stored as the run's objective, and the run's given KPI is derived from it.

#include <cstdint>
#include <map>
#include <utility>

#include "results/exchange/assembly.hpp"

namespace tourney::results {

/// How the values of one table become KPIs.
///
/// A score is a ratio of KPIs. So where ratios of the values mean something, the KPI is the value,
/// or its reciprocal if it is maximised. They mean nothing once a value is negative or a best value
/// is 0. Then the KPIs are such that a score falls in proportion to the run's distance from the
/// best value, at one rate for the whole table, and so mean scores order solvers as mean values do.
class ValueScale {
 public:
  /// The results must be arranged, and each run that is passed later must be one of theirs.
  explicit ValueScale(const Results& results);

  [[nodiscard]] bool by_mean_value() const { return by_mean_value_; }
  /// Infinite for a run with no value.
  [[nodiscard]] double kpi(const StoredRun& run) const;
  /// The run's value. If it has none, a finite one that is worse than those of its rivals: one that
  /// scores 0 or, where none does, ten times the table's worst.
  [[nodiscard]] double value_or_penalty(const StoredRun& run) const;

 private:
  /// As a cost, so that lower is better in either sense. Infinite if no run of the round has a
  /// value.
  [[nodiscard]] double min_cost(const StoredRun& run) const;

  /// By instance and seed.
  std::map<std::pair<std::uint32_t, std::int64_t>, double> min_costs_;
  double greatest_cost_ = -infinity;
  /// The distance from the best value at which a score would reach 0.
  double span_ = 0;
  bool by_mean_value_ = false;
};

/// A cell as a run's value: `missing` if it is empty, and infinite for a failure. Refuses one that
/// is infinitely good.
double read_value(const Sheet& sheet, const Sheet::Row& row, std::size_t column, Sense sense);

/// Gives each run its KPI, and says so if the solvers are ranked by their mean values.
Imported with_given_kpis(Imported imported);

}  // namespace tourney::results
