#pragma once

#include <vector>

#include "workers/minlp/repair/linearisation.hpp"

// One step of Newton's method, and the scaling in which it is the shortest.

namespace tourney::workers::minlp::repair {

/// Says how distances are measured near a point.
class Metric {
 public:
  /// A variable's unit is its magnitude, or `floor` if that is more. It is less where one unit
  /// would change the objective or a constraint by more than its own size.
  Metric(const Linearisation& near, const std::vector<double>& point, double floor);

  [[nodiscard]] double unit(std::size_t variable) const { return units_[variable]; }
  /// Returns the norm of a row's slopes in these units, which is 0 if nothing moves the row.
  [[nodiscard]] double length(std::size_t row) const { return lengths_[row]; }
  /// Returns the distance to the farthest row that can be moved and is violated beyond its noise.
  [[nodiscard]] double distance(const Linearisation& near) const;

  /// Returns slopes in these units, divided by `divisor`.
  [[nodiscard]] std::vector<Term> scaled(const std::vector<Term>& slopes, double divisor) const;

 private:
  std::vector<double> units_;
  std::vector<double> lengths_;
};

/// Returns the shortest step that meets the linearised constraints and stays in `ranges`. The
/// metric's distance must not be 0.
std::vector<double> newton_step(const Linearisation& near, const Metric& metric,
                                const std::vector<Range>& ranges, const std::vector<double>& point,
                                WorkBudget& budget);

}  // namespace tourney::workers::minlp::repair
