#pragma once

#include <cstdint>
#include <map>
#include <utility>

#include "results/exchange/assembly.hpp"

// Some tables give each run one value, such as a cost or an accuracy, and no time. The value is
// stored as the run's objective, and this file derives the run's KPI from it.

namespace tourney::results {

/// Converts the values of one table to KPIs.
///
/// A score is a ratio of KPIs. Where ratios of the values make sense, the KPI is the value itself,
/// or its reciprocal if it is maximised. They make no sense once a value is negative or a best
/// value is 0. The KPIs are then chosen so that a score falls in proportion to the run's distance
/// from the best value, at one rate for the whole table. Mean scores then rank the solvers as mean
/// values do.
class ValueScale {
 public:
  /// The results must be arranged, and each run that is passed later must be one of theirs.
  explicit ValueScale(const Results& results);

  [[nodiscard]] bool by_mean_value() const { return by_mean_value_; }
  /// Returns the run's KPI, which is infinite if it has no value.
  [[nodiscard]] double kpi(const StoredRun& run) const;
  /// Returns the run's value. If it has none, this returns a finite penalty that is worse than its
  /// rivals' values: a value that would score 0 or, where none would, ten times the table's worst.
  [[nodiscard]] double value_or_penalty(const StoredRun& run) const;

 private:
  /// Returns the least cost on the run's instance and seed, or infinity if no run there has a
  /// value. A cost is a value with its sign set so that lower is better.
  [[nodiscard]] double min_cost(const StoredRun& run) const;

  /// The keys are an instance's index and a seed.
  std::map<std::pair<std::uint32_t, std::int64_t>, double> min_costs_;
  double greatest_cost_ = -infinity;
  /// A score would reach 0 at this distance from the best value.
  double span_ = 0;
  bool by_mean_value_ = false;
};

/// Returns a cell as a run's value, which is `missing` if the cell is empty and infinite for a
/// failure. Throws InputError for a value that is infinitely good.
double read_value(const Sheet& sheet, const Sheet::Row& row, std::size_t column, Sense sense);

/// Gives each run its KPI, and adds a remark if the solvers are ranked by their mean values.
Imported with_given_kpis(Imported imported);

}  // namespace tourney::results
