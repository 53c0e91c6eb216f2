#pragma once

#include "results/analysis/scores.hpp"
#include "results/record/results.hpp"

namespace tourney::results {

/// The geometric mean counts lower scores as this.
inline constexpr double score_floor = 1e-3;
/// Added to each time before the geometric mean, and taken off after it.
inline constexpr Seconds time_shift{1};

/// One solver over the compared instances.
struct Standing {
  std::string solver;
  std::string kpi;
  /// Those scored at.
  Seconds time_limit{missing};
  double gap_limit = missing;
  std::int64_t instances = 0;
  std::int64_t runs = 0;
  std::int64_t solved = 0;
  std::int64_t on_target = 0;
  std::int64_t wrong = 0;
  std::int64_t capped = 0;
  /// Runs whose values count with no verified solution, and claims of infeasibility that count as
  /// solved with nothing to confirm them.
  std::int64_t taken_at_word = 0;
  std::int64_t unconfirmed = 0;
  double mean_score = missing;
  /// What it could be, had no run been capped.
  double mean_score_min = missing;
  double mean_score_max = missing;
  double geomean_score = missing;
  std::int64_t floored = 0;
  Seconds mean_time{missing};
  Seconds shifted_geomean_time{missing};
  Seconds par10{missing};
  Seconds par10_min{missing};
  Seconds primal_integral{missing};
  /// The median over its verified solutions. One optimum near zero would swamp a mean.
  double certified_gap = missing;
  /// What the oracle's mean score would lose without this solver.
  double contribution = missing;
  /// What the oracle's PAR10 would gain.
  Seconds contribution_par10{missing};
};

/// In the order of the solvers.
std::vector<Standing> standings(const Results& results, const Audit& audit, const Scores& scores);
}  // namespace tourney::results
