#include "results/analysis/analysis.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace tourney::results {

namespace {

/// A solver with no mean score ranks as one that scored 0.
double merit_of(const Standing& standing) { return std::fmax(standing.mean_score, 0); }

}  // namespace

Analysis::Analysis(const Results& stored, const Rescoring& rescoring)
    : results(stored),
      audited(audit(stored)),
      scores(score(stored, audited, rescoring)),
      by_solver(standings(stored, audited, scores)),
      ranking(by_solver.size()) {
  std::iota(ranking.begin(), ranking.end(), 0);
  std::ranges::stable_sort(ranking, std::greater(),
                           [&](std::size_t solver) { return merit_of(by_solver[solver]); });
}

std::vector<Standing> Analysis::ranked() const {
  std::vector<Standing> all = by_solver;
  sort_best_first(all);
  return all;
}

std::vector<Standing> Analysis::standings_on(
    const std::function<bool(const std::string&)>& keeps) const {
  Scores part = scores;
  std::erase_if(part.compared, [&](const ComparedInstance& compared) {
    return !keeps(results.instances[compared.index].name);
  });
  std::vector<Standing> all = standings(results, audited, part);
  // Wrong runs are counted on all instances, whether or not those are compared.
  for (const StoredRun& run : results.runs) {
    if (!keeps(run.instance) && audited.status(results, run) == Status::wrong)
      --all[run.solver_index].wrong;
  }
  return all;
}

void sort_best_first(std::vector<Standing>& all) {
  std::ranges::stable_sort(all, std::greater(), merit_of);
}

}  // namespace tourney::results
