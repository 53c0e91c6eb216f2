#include "results/analysis/analysis.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tourney::results {

Analysis::Analysis(const Results& stored, const Rescoring& rescoring)
    : results(stored),
      audited(audit(stored)),
      scores(score(stored, audited, rescoring)),
      by_solver(standings(stored, audited, scores)),
      ranking(by_solver.size()) {
  std::iota(ranking.begin(), ranking.end(), 0);
  std::ranges::stable_sort(ranking, std::greater(), [&](std::size_t solver) {
    return std::fmax(by_solver[solver].mean_score, 0);
  });
}

std::vector<Standing> Analysis::ranked() const {
  std::vector<Standing> best_first;
  best_first.reserve(ranking.size());
  for (const std::size_t solver : ranking) best_first.push_back(by_solver[solver]);
  return best_first;
}

}  // namespace tourney::results
