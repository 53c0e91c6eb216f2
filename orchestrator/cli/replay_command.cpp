#include <algorithm>
#include <iostream>

#include "base/text/input_error.hpp"
#include "base/text/words.hpp"
#include "orchestrator/budget/replay.hpp"
#include "orchestrator/cli/commands.hpp"
#include "orchestrator/farm/farm.hpp"
#include "orchestrator/selection/replay_validation.hpp"
#include "results/analysis/caps.hpp"
#include "results/analysis/scores.hpp"
#include "results/store/store.hpp"
#include "workers/run/perform_task.hpp"

namespace tourney::orchestrator {
namespace {

Budget budget_of(const ReplayOptions& options) {
  const std::string text = lower_case(options.budget);
  if (text == "frugal") return {.factor = options.factor.value_or(Budget::frugal_factor)};
  if (options.factor) throw InputError("--factor goes with --budget frugal");
  if (text == "full") return {};
  const double hours =
      parse_number(text.ends_with('h') ? text.substr(0, text.size() - 1) : text).value_or(0);
  if (!(hours > 0 && hours < infinity)) {
    throw InputError("--budget must be frugal, full or a number of CPU hours, not " +
                     excerpt(options.budget));
  }
  return {.cpu_hours = hours};
}

/// Counts the instances on which the same solvers no longer score best.
std::int64_t changed_winners(const Analysis& truth, const Analysis& seen) {
  const auto winners = [](const Analysis& analysis) {
    std::vector<std::vector<bool>> all(analysis.results.instances.size());
    for (const ComparedInstance& compared : analysis.scores.compared) {
      if (std::ranges::max(compared.cells, {}, &Cell::solved).solved == 0) continue;
      const double best = std::ranges::max(compared.cells, {}, &Cell::score).score;
      for (const Cell& cell : compared.cells) all[compared.index].push_back(cell.score == best);
    }
    return all;
  };
  const auto before = winners(truth);
  const auto after = winners(seen);
  std::int64_t changed = 0;
  for (std::size_t index = 0; index < before.size(); ++index)
    changed += before[index] != after[index] ? 1 : 0;
  return changed;
}

}  // namespace

int replay_command(const ReplayOptions& options) {
  const Budget budget = budget_of(options);
  const std::string learner = models::find_learner(options.learner).name;
  const Results truth = load_results(options.file);
  if (kpi_form(truth) == KpiForm::given) {
    throw InputError(options.file, "holds KPIs with no times, so there is nothing to replay");
  }
  if (truth.runs.empty()) throw InputError(options.file, "holds no runs yet");
  if (std::ranges::count(truth.runs, Status::capped, &Run::status) > 0) {
    throw InputError(
        options.file,
        "has capped runs, whose true times are not known; run its campaign without `budget` first");
  }
  const Replay played = replay(truth, budget, options.ranks);
  // The farm catches Ctrl-C, and the simulation does not look for it, so the farm must start later.
  Farm farm(options.farm, make_performer);
  const Analysis in_full(truth, {});
  const Analysis in_budget(played.seen, {});
  const LearnSettings& settings = truth.settings.learn;
  const LearningData whole =
      options.no_learning ? LearningData() : prepare_learning(in_full, settings);
  const LearningData known =
      options.no_learning ? LearningData() : prepare_learning(in_budget, settings);
  const auto margin = [&](const LearningData& seen) {
    return margin_on_truth(whole, seen, settings, learner, farm.coordinator());
  };
  const Seconds full = total_cost(truth);
  print_table(std::cout,
              {{{"cpu_share", "1", RealCells{played.cost / full}},
                {"margin_closed_full", "1", RealCells{margin(whole)}},
                {"margin_closed_frugal", "1", RealCells{margin(known)}},
                {"makespan", "s", RealCells{played.makespan.count()}},
                {"cpu_hours", "h", RealCells{played.cost.count() / 3600}},
                {"cpu_hours_full", "h", RealCells{full.count() / 3600}},
                {"ranks", "", IntegerCells{options.ranks}},
                {"capped", "",
                 IntegerCells{std::ranges::count(played.seen.runs, Status::capped, &Run::status)}},
                {"winners_changed", "", IntegerCells{changed_winners(in_full, in_budget)}}}},
              options.format);
  return 0;
}

}  // namespace tourney::orchestrator
