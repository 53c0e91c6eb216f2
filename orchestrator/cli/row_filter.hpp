#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "orchestrator/cli/commands.hpp"
#include "results/record/results.hpp"

namespace tourney::orchestrator {

/// What `show` was asked to keep, by names or globs.
class RowFilter {
 public:
  /// Throws InputError for a word that matches nothing in the results.
  RowFilter(const ShowOptions& options, const Results& results);

  [[nodiscard]] bool empty() const { return kept_.empty(); }
  [[nodiscard]] bool keeps(const std::string& column, const std::string& value) const;
  /// Throws InputError if it filters by a column that the table lacks, other than `applied`.
  [[nodiscard]] Table apply(const Table& table, std::string_view applied = "") const;

 private:
  void add(const std::string& column, const std::vector<std::string>& words,
           const std::vector<std::string>& names);

  std::map<std::string, std::set<std::string>> kept_;
};

}  // namespace tourney::orchestrator
