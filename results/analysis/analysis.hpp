#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>
#include "results/analysis/audit.hpp"
#include "results/analysis/scores.hpp"
#include "results/analysis/standings.hpp"

// The analysis is the entry point of this folder. It audits the runs, scores them, and ranks the
// solvers.

namespace tourney::results {

/// This holds everything that follows from the runs. A command makes one and passes it on to
/// learning, the store, the summary and the report, so that they all agree. The results must be
/// arranged and must outlive it, and their runs must not change meanwhile.
struct Analysis {
  /// Scores at the limits that the stored selector was learned at.
  explicit Analysis(const Results& stored) : Analysis(stored, stored.learning.settings.rescoring) {}
  Analysis(const Results& stored, const Rescoring& rescoring);

  /// Returns the standings from the best mean score down.
  [[nodiscard]] std::vector<Standing> ranked() const;
  /// Returns the standings over the instances whose names `keeps` accepts, in the order of the
  /// campaign.
  [[nodiscard]] std::vector<Standing> standings_on(
      const std::function<bool(const std::string&)>& keeps) const;

  const Results& results;
  Audit audited;
  Scores scores;
  /// There is one for each solver, in the order of the campaign.
  std::vector<Standing> by_solver;
  /// These are the indices of the solvers, from the best mean score down.
  std::vector<std::size_t> ranking;
};

/// Sorts from the best mean score down. Solvers that tie keep their order.
void sort_best_first(std::vector<Standing>& all);

}  // namespace tourney::results
