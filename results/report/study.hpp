#pragma once

#include <algorithm>
#include <vector>

#include "results/summary/standings.hpp"

namespace tourney::results {

/// Results with all that is derived from them, computed once for a report.
struct Study {
  explicit Study(const Results& stored)
      : results(stored),
        audited(audit(stored)),
        scores(score(stored, audited)),
        table(standings(stored, audited, scores)) {
    for (std::size_t solver = 0; solver < table.size(); ++solver) ranking.push_back(solver);
    std::ranges::stable_sort(ranking, std::greater(), [&](std::size_t solver) {
      return std::fmax(table[solver].mean_score, 0);
    });
  }

  const Results& results;
  Audit audited;
  Scores scores;
  std::vector<Standing> table;
  /// The solvers, from the best mean score down.
  std::vector<std::size_t> ranking;
};

}  // namespace tourney::results
