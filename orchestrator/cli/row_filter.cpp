#include "orchestrator/cli/row_filter.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>

#include "base/text/input_error.hpp"
#include "base/text/words.hpp"

namespace tourney::orchestrator {

RowFilter::RowFilter(const ShowOptions& options, const Results& results) {
  std::vector<std::string> solvers = names_of(results.solvers);
  std::vector<std::string> instances = names_of(results.instances);
  for (const Run& run : results.superseded) {
    solvers.push_back(run.solver);
    instances.push_back(run.instance);
  }
  add("solver", options.solvers, solvers);
  add("instance", options.instances, instances);
  for (const std::string& status : options.statuses)
    kept_["status"].insert(name_of(parse_status(status)));
}

void RowFilter::add(const std::string& column, const std::vector<std::string>& words,
                    const std::vector<std::string>& names) {
  for (const std::string& word : words) {
    // A name may itself have a glob's characters, so an exact match comes first.
    const bool exact = std::ranges::count(names, word) > 0;
    bool matched = false;
    for (const std::string& name : names) {
      if (exact ? name != word : ::fnmatch(word.c_str(), name.c_str(), 0) != 0) continue;
      kept_[column].insert(name);
      matched = true;
    }
    if (!matched) throw InputError(unknown_word(column, word, names));
  }
}

bool RowFilter::keeps(const std::string& column, const std::string& value) const {
  const auto found = kept_.find(column);
  return found == kept_.end() || found->second.contains(value);
}

Table RowFilter::apply(const Table& table, std::string_view applied) const {
  std::vector<bool> rows(table.rows(), true);
  for (const auto& [name, values] : kept_) {
    if (name == applied) continue;
    const Column* const column = table.find(name);
    if (column == nullptr)
      throw InputError(
          fmt::format("this table has no column '{0}', so --{0} does not apply", name));
    for (std::size_t row = 0; row < rows.size(); ++row) {
      rows[row] = rows[row] && values.contains(std::get<TextCells>(column->cells)[row]);
    }
  }
  return table.where(rows);
}

}  // namespace tourney::orchestrator
