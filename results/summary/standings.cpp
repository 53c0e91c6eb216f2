#include "results/summary/standings.hpp"

#include <algorithm>
#include <cmath>

namespace tourney::results {
namespace {

/// The mean of the values added that are not missing.
class Mean {
 public:
  void add(double value) {
    if (std::isnan(value)) return;
    sum_ += value;
    count_ += 1;
  }
  [[nodiscard]] double value() const { return count_ > 0 ? sum_ / count_ : missing; }

 private:
  double sum_ = 0;
  double count_ = 0;
};

double median(std::vector<double> values) {
  if (values.empty()) return missing;
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

/// How far `solver` leads all others in `merit`; 0 if it does not lead, missing if it is alone.
template <class Merit>
double lead(const std::vector<Cell>& cells, std::size_t solver, const Merit& merit) {
  double rival = -infinity;
  for (std::size_t other = 0; other < cells.size(); ++other) {
    if (other != solver) rival = std::max(rival, merit(cells[other]));
  }
  return cells.size() < 2 ? missing : std::max(0.0, merit(cells[solver]) - rival);
}

Standing stand(const Scores& scores, std::size_t solver) {
  Standing standing;
  Mean score, min_score, max_score, log_score, time, log_time, par10, min_par10, integral,
      score_lead, par10_lead;
  for (const ComparedInstance& compared : scores.compared) {
    const Cell& cell = compared.cells[solver];
    standing.instances += 1;
    standing.runs += cell.runs;
    standing.solved += cell.solved;
    standing.on_target += cell.on_target;
    standing.capped += cell.capped;
    if (compared.scored) {
      min_score.add(cell.true_score.min);
      max_score.add(cell.true_score.max);
      score.add(cell.score);
      log_score.add(std::log(std::max(cell.score, score_floor)));
      standing.floored += cell.score < score_floor ? 1 : 0;
      score_lead.add(lead(compared.cells, solver, [](const Cell& each) { return each.score; }));
    }
    if (scores.form == KpiForm::given) continue;
    time.add(cell.time.count());
    log_time.add(std::log((cell.charged_time + time_shift).count()));
    par10.add(cell.par10.count());
    min_par10.add(cell.true_par10.min);
    integral.add(cell.primal_integral.count());
    par10_lead.add(
        lead(compared.cells, solver, [](const Cell& each) { return -each.par10.count(); }));
  }
  standing.kpi = name_of(scores.form);
  if (scores.form != KpiForm::given) {
    standing.time_limit = scores.limits.time;
    standing.gap_limit = scores.limits.gap;
  }
  standing.mean_score = score.value();
  standing.mean_score_min = min_score.value();
  standing.mean_score_max = max_score.value();
  standing.par10_min = Seconds(min_par10.value());
  standing.geomean_score = std::exp(log_score.value());
  standing.mean_time = Seconds(time.value());
  standing.shifted_geomean_time = Seconds(std::exp(log_time.value())) - time_shift;
  standing.par10 = Seconds(par10.value());
  standing.primal_integral = Seconds(integral.value());
  standing.contribution = score_lead.value();
  standing.contribution_par10 = Seconds(par10_lead.value());
  return standing;
}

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

std::vector<Standing> standings(const Results& results, const Audit& audit, const Scores& scores) {
  std::vector<Standing> all;
  for (std::size_t solver = 0; solver < results.solvers.size(); ++solver) {
    all.push_back(stand(scores, solver));
    all.back().solver = results.solvers[solver].name;
  }
  std::vector<std::vector<double>> gaps(all.size());
  const auto groups = results.runs_by_instance();
  for (const ComparedInstance& compared : scores.compared) {
    for (const StoredRun& run : groups[compared.index]) {
      const Verdict& verdict = audit.verdict(results, run);
      all[run.solver_index].taken_at_word += verdict.taken_at_word ? 1 : 0;
      all[run.solver_index].unconfirmed += verdict.unconfirmed ? 1 : 0;
      const double gap = certified_gap(results.instances[compared.index], run.objective());
      if (run.verified && verdict.credited && !verdict.overdue && !std::isnan(gap))
        gaps[run.solver_index].push_back(gap);
    }
  }
  for (std::size_t solver = 0; solver < all.size(); ++solver) {
    all[solver].certified_gap = median(std::move(gaps[solver]));
  }
  for (const StoredRun& run : results.runs) {
    if (audit.status(results, run) == Status::wrong) all[run.solver_index].wrong += 1;
  }
  return all;
}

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
