#include "results/summary/standings_table.hpp"

#include <algorithm>
#include <cmath>

namespace tourney::results {
namespace {

void mark_censored(Table& table, const std::vector<Standing>& standings) {
  if (std::ranges::all_of(standings, [](const Standing& each) { return each.capped == 0; })) return;
  for (const Standing& standing : standings) {
    table.mark({"solved", "on_target", "mean_time", "shifted_geomean_time", "par10",
                "primal_integral", "certified_gap"},
               standing.capped > 0);
    // A rival's capped run could have been the winner, or the runner-up.
    table.mark({"mean_score", "geomean_score", "floored"},
               standing.mean_score_min < standing.mean_score_max);
    table.mark({"contribution", "contribution_par10"}, true);
  }
}

}  // namespace

Table standings_table(const std::vector<Standing>& standings) {
  Table table = tabulate(standings, [](const Standing& standing, auto field) {
    field("solver", standing.solver);
    field("kpi", standing.kpi);
    field("instances", standing.instances);
    field("runs", standing.runs);
    field("solved", standing.solved);
    field("on_target", standing.on_target);
    field("wrong", standing.wrong);
    field("mean_score", standing.mean_score);
    field("geomean_score", standing.geomean_score);
    field("floored", standing.floored);
    field("mean_time", standing.mean_time, "s");
    field("shifted_geomean_time", standing.shifted_geomean_time, "s");
    field("par10", standing.par10, "s");
    field("primal_integral", standing.primal_integral, "s");
    field("certified_gap", standing.certified_gap);
    field("contribution", standing.contribution);
    field("contribution_par10", standing.contribution_par10, "s");
    field("time_limit", standing.time_limit, "s");
    field("gap_limit", standing.gap_limit);
    field("capped", standing.capped);
    field("mean_score_min", standing.mean_score_min);
    field("mean_score_max", standing.mean_score_max);
    field("par10_min", standing.par10_min, "s");
    field("taken_at_word", standing.taken_at_word);
    field("unconfirmed", standing.unconfirmed);
  });
  mark_censored(table, standings);
  return table;
}

Table main_standings(const std::vector<Standing>& all, const Scores& scores) {
  std::vector<std::string> columns{"solver", "runs"};
  const bool censored =
      std::ranges::any_of(all, [](const Standing& each) { return each.capped > 0; });
  if (censored) columns.emplace_back("capped");
  if (scores.form != KpiForm::given) columns.emplace_back("solved");
  if (scores.form == KpiForm::primal) columns.emplace_back("on_target");
  columns.insert(columns.end(), {"mean_score", "geomean_score", "contribution"});
  if (scores.form != KpiForm::given) {
    columns.insert(columns.end(), {"mean_time", "shifted_geomean_time"});
  }
  if (std::ranges::any_of(all, [](const Standing& each) { return each.solved > 0; })) {
    columns.emplace_back("par10");
  }
  if (std::ranges::any_of(
          all, [](const Standing& each) { return !std::isnan(each.primal_integral.count()); })) {
    columns.emplace_back("primal_integral");
  }
  if (scores.form == KpiForm::primal && std::ranges::any_of(all, [](const Standing& each) {
        return !std::isnan(each.certified_gap);
      })) {
    columns.emplace_back("certified_gap");
  }
  if (std::ranges::any_of(all, &Standing::taken_at_word)) columns.emplace_back("taken_at_word");
  if (std::ranges::any_of(all, &Standing::unconfirmed)) columns.emplace_back("unconfirmed");
  return standings_table(all).select(columns);
}

}  // namespace tourney::results
