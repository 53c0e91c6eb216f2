#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "orchestrator/cli/commands.hpp"
#include "results/record/results.hpp"

namespace tourney::orchestrator {

/// Keeps the rows that the --solver, --instance and --status of `tourney show` ask for. Solvers and
/// instances may be given by name or by glob.
class RowFilter {
 public:
  /// Throws InputError for a word that matches nothing in the results.
  RowFilter(const ShowOptions& options, const Results& results);

  [[nodiscard]] bool empty() const { return kept_.empty(); }
  /// Tells whether a row with this value in this column is kept. A column with no filter keeps all.
  [[nodiscard]] bool keeps(const std::string& column, const std::string& value) const;
  /// Returns the rows that are kept. The filter on the column `applied` is skipped, as the caller
  /// has seen to it. It throws InputError if any other filter is on a column that the table lacks.
  [[nodiscard]] Table apply(const Table& table, std::string_view applied = "") const;

 private:
  void add(const std::string& column, const std::vector<std::string>& words,
           const std::vector<std::string>& names);

  std::map<std::string, std::set<std::string>> kept_;
};

}  // namespace tourney::orchestrator
