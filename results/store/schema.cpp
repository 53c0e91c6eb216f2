#include "results/store/schema.hpp"

#include <algorithm>
#include <utility>

namespace tourney::results {
namespace {

/// Returns the runs with their derived columns. If `verdicts` is empty, each keeps its own status.
Table table_of_runs(const std::vector<StoredRun>& runs, const std::vector<Instance>& instances,
                    const std::vector<Verdict>& verdicts) {
  Table table = tabulate(runs, [&](const StoredRun& run, auto field) {
    run_layout(run, [&](std::string_view name, const auto& value, std::string_view unit = "") {
      field(name, value, unit);
      if (name != "lb") return;
      field("objective", run.objective(), "objective");
      field("gap", run.bounds.relative_gap(run.sense), "1");
      const bool certifiable = run.verified && !verdicts.empty();
      field("certified_gap",
            certifiable ? certified_gap(instances[run.instance_index], run.objective()) : missing,
            "1");
    });
  });
  const auto cells = [&](std::string_view name) -> auto& {
    return std::ranges::find(table.columns, name, &Column::name)->cells;
  };
  auto& statuses = std::get<TextCells>(cells("status"));
  auto& notes = std::get<TextCells>(cells("note"));
  auto& gaps = std::get<RealCells>(cells("certified_gap"));
  IntegerCells taken_at_word(runs.size());
  for (std::size_t row = 0; row < verdicts.size(); ++row) {
    const Verdict& verdict = verdicts[row];
    statuses[row] = name_of(verdict.status);
    notes[row] = verdict.note(runs[row]);
    if (!verdict.credited) gaps[row] = missing;
    taken_at_word[row] = verdict.taken_at_word ? 1 : 0;
  }
  table.columns.push_back({"taken_at_word", "1", std::move(taken_at_word)});
  return table;
}

}  // namespace

Table stored_runs(const Results& results, const Audit& audit) {
  return table_of_runs(results.runs, results.instances, audit.verdicts);
}

Table stored_superseded_runs(const Results& results) {
  return table_of_runs(results.superseded, {}, {});
}

}  // namespace tourney::results
