#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "results/analysis/audit.hpp"
#include "results/analysis/metrics.hpp"
#include "results/record/results.hpp"

namespace tourney::results {

/// A run that did what the KPI asks.
struct Success {
  Seconds charged_time{0};
  double score = 0;
};

/// One solver on one instance. Counts are over the seeds, and the rest are means over them.
struct Cell {
  /// The best KPI on the instance over this one: 1 for the winner, 0 for an infinite KPI.
  double score = 0;
  Seconds par10{0};
  Seconds charged_time{0};
  Seconds primal_integral{0};
  Seconds time{0};
  int runs = 0;
  int solved = 0;
  int on_target = 0;
  int capped = 0;
  std::vector<Success> successes;
  Uncapped true_score;
  Uncapped true_par10;
};

struct ComparedInstance {
  std::size_t index = 0;
  /// False if every KPI is infinite: then it has no scores, though it counts in PAR10.
  bool scored = false;
  /// One for each solver.
  std::vector<Cell> cells;

  [[nodiscard]] bool censored() const {
    return std::ranges::any_of(cells, [](const Cell& cell) { return cell.capped > 0; });
  }
};

/// The solvers side by side, on the instances where that is fair.
struct Scores {
  KpiForm form = KpiForm::proven;
  Limits limits;
  std::vector<ComparedInstance> compared;
  /// The names of the instances left out, by cause.
  std::vector<std::string> unreadable;
  std::vector<std::string> incomplete;
  std::vector<std::string> disputed;
};

KpiForm kpi_form(const Results& results);

Scores score(const Results& results, const Audit& audit, const Rescoring& rescoring);

/// At the limits of the stored learning, so that all figures of one file agree.
inline Scores score(const Results& results, const Audit& audit) {
  return score(results, audit, results.learning.settings.rescoring);
}

}  // namespace tourney::results
