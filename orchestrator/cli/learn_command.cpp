#include <fmt/format.h>

#include <algorithm>
#include <iostream>

#include "base/text/input_error.hpp"
#include "base/text/words.hpp"
#include "orchestrator/campaign/learner_choice.hpp"
#include "orchestrator/cli/commands.hpp"
#include "orchestrator/cli/reporting.hpp"
#include "orchestrator/farm/farm.hpp"
#include "orchestrator/selection/learning_stage.hpp"
#include "orchestrator/stages/recheck_stage.hpp"
#include "results/analysis/scores.hpp"
#include "results/store/store.hpp"
#include "results/summary/summary.hpp"
#include "workers/run/perform_task.hpp"

namespace tourney::orchestrator {
namespace {

/// Applies one `--set LEARNER.OPTION=VALUE`.
void assign_learner_option(std::string_view assignment, LearnSettings& settings) {
  const std::size_t equals = assignment.find('=');
  const std::size_t dot = assignment.find('.');
  if (equals == std::string_view::npos || dot > equals) {
    throw InputError("--set takes LEARNER.OPTION=VALUE, such as forest.trees=100, not " +
                     excerpt(assignment));
  }
  const models::Learner& learner = models::find_learner(trim(assignment.substr(0, dot)));
  if (std::ranges::count(chosen_learners(settings), learner.name) == 0) {
    throw InputError(fmt::format(
        "--set names {0}, which is not among the learners; add --learner {0}", learner.name));
  }
  set_learner_option(settings, learner,
                     std::string(trim(assignment.substr(dot + 1, equals - dot - 1))),
                     std::string(trim(assignment.substr(equals + 1))));
}

/// Returns the settings that the results were made under, changed as the command line asks.
LearnSettings chosen_settings(const LearnOptions& options, const Results& results) {
  LearnSettings settings = results.settings.learn;
  settings.enabled = true;
  if (!options.learners.empty()) {
    settings.learners = options.learners;
    for (std::string& name : settings.learners) name = models::find_learner(name).name;
    std::erase_if(settings.options, [&](const auto& entry) {
      return std::ranges::count(settings.learners, entry.first) == 0;
    });
  }
  for (const std::string& assignment : options.assignments) {
    assign_learner_option(assignment, settings);
  }
  if (!options.metric.empty()) settings.metric = options.metric;
  if (options.holdout || options.repeats || options.folds) {
    settings.given_splits = false;
    settings.folds = options.folds.value_or(0);
  }
  settings.holdout = options.holdout.value_or(settings.holdout);
  settings.repeats = options.repeats.value_or(settings.repeats);
  settings.seed = options.seed.value_or(settings.seed);
  settings.rescoring = {options.time.value_or(Seconds(0)), options.gap.value_or(0)};

  const Limits& own = results.settings.limits;
  if (kpi_form(results) == KpiForm::given &&
      (options.time || options.gap || settings.metric == "par10")) {
    throw InputError(options.file,
                     "holds KPIs with no times or bounds, so --time, --gap and PAR10 do not apply");
  }
  if (options.time.value_or(own.time) > own.time) {
    throw InputError(
        fmt::format("--time can only shorten the limit, which was {}", format_duration(own.time)));
  }
  if (options.gap.value_or(own.gap) < own.gap) {
    throw InputError(fmt::format("--gap can only loosen the gap, which was {:g}", own.gap));
  }
  return settings;
}

}  // namespace

int learn_command(const LearnOptions& options) {
  Farm farm(options.farm, make_performer);
  if (!farm.is_coordinator()) {
    farm.serve(options.file);
    return 0;
  }
  if (!std::filesystem::exists(options.file)) throw InputError(options.file, "no such file");
  if (std::filesystem::is_empty(options.file)) throw InputError(options.file, "the file is empty");
  Store store(options.file);
  Results results = store.load();
  const LearnSettings settings = chosen_settings(options, results);
  Coordinator& coordinator = farm.coordinator(options.threads);
  recheck_points(results, coordinator);
  // Unlike `run`, this command learns again even if nothing has changed.
  results.learning = {};
  const Analysis analysis(results, settings.rescoring);
  learn(results, analysis, settings, store.file(), coordinator, options.threads);
  store.commit(results, analysis.audited);
  print_summary(std::cout, analysis);
  std::cout.flush();
  report_beside(analysis, options.file);
  return 0;
}

}  // namespace tourney::orchestrator
