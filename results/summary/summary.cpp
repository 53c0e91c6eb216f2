#include "results/summary/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <ostream>

#include "base/tables/print.hpp"
#include "base/text/words.hpp"
#include "results/analysis/audit.hpp"
#include "results/analysis/caps.hpp"
#include "results/analysis/scores.hpp"
#include "results/analysis/standings.hpp"
#include "results/summary/phrases.hpp"
#include "results/summary/standings_table.hpp"

namespace tourney::results {
namespace {

template <class... Arguments>
void say(std::ostream& out, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  out << printable(fmt::format(format, std::forward<Arguments>(arguments)...)) << '\n';
}

void print_heading(std::ostream& out, const Results& results, const Scores& scores) {
  const Limits& limits = scores.limits;
  say(out, "{}: {}", results.settings.name, extent_in_words(results, scores));
  const Limits& own = results.settings.limits;
  if (limits.time != own.time || limits.gap != own.gap) {
    say(out,
        "Rescored at {} and gap {:g}; the runs had {} and gap {:g}. A plain `tourney learn` undoes "
        "that.",
        format_duration(limits.time), limits.gap, format_duration(own.time), own.gap);
  }
  if (results.settings.by_mean_value) {
    say(out, "Scores fall with the distance from the best value, so they rank as mean values do.");
  }
  if (const Budget& budget = results.settings.budget; budget.caps()) {
    say(out, "They took {:.4g} CPU hours, under {}.", total_cost(results).count() / 3600,
        budget.factor > 0 ? fmt::format("a frugal budget with a factor of {:g}", budget.factor)
                          : fmt::format("a budget of {:g}", budget.cpu_hours));
  }
  if (const std::size_t absent = results.planned_runs() - results.runs.size(); absent > 0) {
    say(out, "{} of {} missing.", counted(absent, "run"), results.planned_runs());
  }
  out << '\n';
}

void print_standings(std::ostream& out, const std::vector<Standing>& all, const Scores& scores) {
  print_table(out, main_standings(all, scores), TableFormat::table);
  out << '\n';
  say(out, "Scores use the {} KPI{}; 1 is the best on an instance. Times are in seconds.",
      name_of(scores.form),
      scores.form == KpiForm::primal
          ? fmt::format(" (target: within {:g} % of the best known)", 100 * scores.limits.target)
          : "");
  if (std::ranges::any_of(all, [](const Standing& each) { return each.capped > 0; })) {
    double error = 0;
    for (const Standing& each : all)
      error = std::max(
          {error, each.mean_score - each.mean_score_min, each.mean_score_max - each.mean_score});
    say(out,
        "* Rests on capped runs, which count as time-outs here. No mean score is off by more than "
        "{:.2g}.",
        error);
    say(out, "  Running the campaign again without `budget` completes the table.");
  }
  std::int64_t floored = 0;
  for (const Standing& standing : all) floored += standing.floored;
  if (floored > 0) {
    say(out, "The geometric means floor {} at {:g}.", counted(floored, "score"), score_floor);
  }
}

void print_left_out(std::ostream& out, const Results& results, const Audit& audit,
                    const Scores& scores) {
  const auto list = [&](const std::vector<std::string>& names, std::string_view cause) {
    if (names.empty()) return;
    say(out, "Left out, {}: {} ({}).", cause, counted(names.size(), "instance"), list_some(names));
  };
  std::vector<std::string> unscored;
  std::vector<std::string> unanchored;
  for (const ComparedInstance& compared : scores.compared) {
    if (compared.scored) continue;
    const bool no_best =
        scores.form == KpiForm::primal && std::isnan(audit.instances[compared.index].best);
    (no_best ? unanchored : unscored).push_back(results.instances[compared.index].name);
  }
  list(scores.unreadable, "unreadable");
  list(scores.incomplete, "not yet run by every solver");
  list(scores.disputed, dispute_in_words(results.settings));
  list(unscored, "of the scores only, as every KPI is infinite");
  list(unanchored,
       "of the scores only, with no reference value or verified solution to compare to");
}

void print_statuses(std::ostream& out, const Results& results, const Audit& audit) {
  if (results.settings.kpi == name_of(KpiForm::given) || results.runs.empty()) return;
  std::map<Status, std::size_t> counts;
  std::map<std::uint32_t, const StoredRun*> first_failure;
  for (const StoredRun& run : results.runs) {
    ++counts[audit.status(results, run)];
    if (run.status == Status::failed && !run.note.empty()) {
      first_failure.emplace(run.solver_index, &run);
    }
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [status, count] : counts) {
    parts.push_back(fmt::format("{} {}", count, name_of(status)));
  }
  say(out, "Statuses: {}.", fmt::join(parts, ", "));
  for (const auto& [solver, run] : first_failure) {
    say(out, "  First failure of {}, on {}: {}", run->solver, run->instance, run->note);
  }
}

void print_audit(std::ostream& out, const Audit& audit) {
  out << '\n';
  if (audit.findings.empty()) return say(out, "Audit: no contradictions.");
  say(out, "Audit (`tourney show FILE.h5 audit` lists every finding):");
  constexpr std::size_t examples = 3;
  for (const auto& [verdict, findings] : by_verdict(audit)) {
    say(out, "  {}: {}", verdict, findings_in_words(findings));
    for (std::size_t index = 0; index < std::min(examples, findings.size()); ++index) {
      const Finding& finding = *findings[index];
      say(out, "    {} on {}: {}", finding.solver, finding.instance, finding.reason);
    }
  }
}

void print_selector(std::ostream& out, const Learning& learning) {
  const LearnerOutcome& stored = learning.stored();
  if (learning.censored()) {
    say(out,
        "* Rests on capped test runs. A range holds whatever they would have done; the estimate "
        "for {} is {:.2f}.",
        stored.learner, stored.known_families.value);
  } else if (!std::isnan(stored.margin_closed_on_test)) {
    say(out, "Against the single best of each test part ({:.4g}), it closes {:.2f}.",
        stored.single_best_on_test, stored.margin_closed_on_test);
  }
  std::vector<std::string> leading;
  for (const FeatureImportance& importance : learning.importances) {
    if (importance.learner != stored.learner || !(importance.margin_lost >= 0.005) ||
        leading.size() == 3) {
      continue;
    }
    leading.push_back(fmt::format("{} ({:.2f})", importance.feature, importance.margin_lost));
  }
  if (!leading.empty()) say(out, "It loses most margin without {}.", fmt::join(leading, ", "));
  if (!std::isnan(stored.feature_time.count())) {
    say(out, "Features take {} on average, which these figures leave out.",
        format_duration(stored.feature_time));
  }
  say(out, "The stored selector is {}, refitted on all instances{}{}.", stored.learner,
      stored.model.empty() ? "" : ": ", stored.model);
}

void print_selection(std::ostream& out, const Learning& learning) {
  if (learning.outcomes.empty()) {
    if (learning.note.empty()) return;
    out << '\n';
    return say(out, "Selection: {}", learning.note);
  }
  const LearnerOutcome& stored = learning.stored();
  out << '\n';
  say(out, "Selection, by mean {} on the test parts of {} of {}:",
      stored.metric == "par10" ? "PAR10" : "score", counted(stored.splits, "split"),
      counted(stored.instances, "instance"));
  print_table(out, margin_table(learning), TableFormat::table);
  out << '\n';
  if (std::isnan(stored.known_families.value)) {
    say(out, "The single best solver is as good as the oracle, so there is no margin to close.");
  } else if (stored.families >= static_cast<std::int64_t>(min_families)) {
    say(out, "With {}, selection {} on known families and {} on new families.", stored.learner,
        verdict_in_words(stored.known_families), verdict_in_words(stored.new_families));
    say(out, "Brackets are 95 % intervals from resampling the {} families.", stored.families);
  }
  print_selector(out, learning);
  if (!learning.note.empty()) say(out, "{}", learning.note);
}

}  // namespace

void print_summary(std::ostream& out, const Analysis& analysis) {
  const Results& results = analysis.results;
  const Audit& audited = analysis.audited;
  const Scores& scores = analysis.scores;
  print_heading(out, results, scores);
  print_standings(out, analysis.ranked(), scores);
  for (const std::string& sentence : trust_in_words(results, audited)) say(out, "{}", sentence);
  print_left_out(out, results, audited, scores);
  print_statuses(out, results, audited);
  print_audit(out, audited);
  print_selection(out, results.learning);
}

}  // namespace tourney::results
