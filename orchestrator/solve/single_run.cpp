#include "orchestrator/solve/single_run.hpp"

#include <fmt/format.h>

#include <map>
#include <optional>

#include "base/terminal/console.hpp"
#include "base/text/input_error.hpp"
#include "base/text/input_file.hpp"
#include "base/text/words.hpp"
#include "orchestrator/campaign/instance_entries.hpp"
#include "orchestrator/campaign/solver_resolution.hpp"
#include "orchestrator/farm/mpi_transport.hpp"
#include "orchestrator/selection/stored_selector.hpp"
#include "orchestrator/solve/spread_run.hpp"
#include "orchestrator/solve/trust.hpp"
#include "results/analysis/audit.hpp"
#include "workers/run/inspection.hpp"
#include "workers/work/problem_types.hpp"

namespace tourney::orchestrator {
namespace {

/// Assignments divide what --set gives into the settings that change the problem, and the solver's
/// options.
struct Assignments {
  ProblemSettings problem;
  std::map<std::string, std::string> solver;
};

Assignments read_assignments(const std::vector<std::string>& words,
                             const ProblemTypeSpec& problem_type) {
  Assignments read;
  for (const std::string& word : words) {
    const std::size_t sign = word.find('=');
    if (sign == std::string::npos) {
      throw InputError(fmt::format("--set takes KEY=VALUE, not {}", excerpt(word)));
    }
    const std::string key = word.substr(0, sign);
    (problem_type.default_settings().contains(lower_case(key)) ? read.problem[lower_case(key)]
                                                               : read.solver[key]) =
        word.substr(sign + 1);
  }
  return read;
}

/// Returns the solver that the selector ranks first among those that take the instance.
SolverRecipe select_solver(const StoredSelector& selector, const Instance& instance,
                           const Catalogue& catalogue) {
  const ProblemTypeSpec& problem_type = catalogue.problem_type(instance.problem);
  for (const Recommendation& ranked : selector.rank({instance}, problem_type.features)) {
    SolverRecipe recipe = selector.recipe(ranked.solver, catalogue);
    if (const std::string refusal =
            make_run_task(instance, problem_type, recipe.definition, {}, {}).refusal;
        !refusal.empty()) {
      notify(refusal + ", so it is passed over");
      continue;
    }
    notify(fmt::format("The selector picked {}.", ranked.solver));
    return recipe;
  }
  throw InputError(instance.file, "none of the selector's solvers takes this instance");
}

/// Returns the solver and the settings to run it under. A selector brings the limits and tolerances
/// that it was learned under, and the command line overrides the limits.
std::pair<SolverRecipe, Settings> choose_solver(const SolveOptions& options,
                                                const Instance& instance,
                                                const Catalogue& catalogue) {
  Settings settings;
  Limits& limits = settings.limits;
  SolverRecipe recipe;
  if (options.selector.empty()) {
    recipe = find_recipe(options.solver, std::filesystem::current_path(), catalogue);
    if (!options.settings.empty()) recipe.option_folder = std::filesystem::current_path();
  } else {
    const StoredSelector selector(options.selector);
    selector.require_own_features({instance}, catalogue);
    recipe = trusted_recipe(select_solver(selector, instance, catalogue), options, catalogue);
    limits = selector.limits();
    settings.tolerances = selector.tolerances();
  }
  recipe.version_arguments.clear();
  limits.time = options.time.value_or(limits.time);
  limits.gap = options.gap.value_or(limits.gap);
  limits.memory = options.memory.value_or(limits.memory);
  limits.threads = options.threads.value_or(limits.threads);
  return {recipe, settings};
}

/// Returns results that hold this one run. If its point contradicts its own dual bound, they have
/// the repaired objective, while `finished` keeps the solution as it was returned.
Results results_of(const FinishedRun& finished, const Instance& instance,
                   const SolverRecord& solver, const Settings& settings, WorkerContext& context) {
  Results results;
  results.settings = settings;
  results.instances = {instance};
  results.solvers = {solver};
  results.runs = {{finished.run, {}}};
  if (!audit(results).verdicts.front().awaits_repair) return results;
  const RecheckRequest request{
      source_of(instance), instance.content, {finished.detail.solution}, settings.tolerances, true};
  for (const Check& check : recheck_solutions(request, context)) {
    apply_repair(check, settings.limits, settings.tolerances, results.runs.front());
  }
  return results;
}

}  // namespace

std::optional<SingleRun> solve_once(Instance instance, const SolveOptions& options,
                                    const std::function<void(const std::string&)>& explain,
                                    WorkerContext& context) {
  const Catalogue& catalogue = builtin_catalogue();
  const ProblemTypeSpec& problem_type = catalogue.problem_type(instance.problem);
  const Assignments assignments = read_assignments(options.settings, problem_type);
  apply_settings(instance, assignments.problem, catalogue);
  instance.content = digest_file(options.instance);
  instance.inspection = inspect_files({{source_of(instance)}, options.certify}, context).front();
  if (!instance.readable()) throw InputError(instance.inspection.error);

  auto [recipe, settings] = choose_solver(options, instance, catalogue);
  for (const auto& [name, value] : assignments.solver) recipe.set_option(name, value);
  const Solver resolved = SolverResolver(catalogue).resolve(recipe);
  const SolverDefinition& solver = resolved.definition;
  RunTask task =
      make_run_task(instance, problem_type, solver, settings.limits, settings.tolerances);
  if (!solver.problem.empty() && solver.problem != instance.problem) {
    throw InputError(options.instance, task.refusal);
  }
  task.run.seed = options.seed;
  if (options.explain && launcher_rank() == 0) {
    const ExplainRequest request{task.source, recipe.builtin ? recipe.builtin->name : solver.name};
    explain(context.ask("explain", request).get<std::string>());
  }

  std::optional<FinishedRun> finished;
  if (recipe.builtin && recipe.builtin->spreads && task.refusal.empty() && under_mpi_launcher()) {
    finished = perform_spread_run(task, recipe.builtin->name);
  } else if (launcher_rank() == 0) {
    if (task.limits.memory == Bytes{}) task.limits.memory = context.memory;
    finished = perform_run(task, context);
  }
  if (!finished) return std::nullopt;
  return SingleRun{results_of(*finished, instance, resolved.record, settings, context),
                   finished->detail.solution};
}

}  // namespace tourney::orchestrator
