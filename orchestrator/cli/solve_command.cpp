#include <fmt/format.h>

#include <cmath>
#include <iostream>
#include <map>
#include <optional>

#include "base/terminal/console.hpp"
#include "base/terminal/signals.hpp"
#include "base/text/input_error.hpp"
#include "base/text/input_file.hpp"
#include "base/text/words.hpp"
#include "orchestrator/campaign/instance_entries.hpp"
#include "orchestrator/campaign/solver_resolution.hpp"
#include "orchestrator/cli/commands.hpp"
#include "orchestrator/cli/solve_output.hpp"
#include "orchestrator/cli/spread_run.hpp"
#include "orchestrator/cli/trust.hpp"
#include "orchestrator/farm/mpi_transport.hpp"
#include "orchestrator/selection/stored_selector.hpp"
#include "results/analysis/audit.hpp"
#include "workers/process/this_host.hpp"
#include "workers/run/inspection.hpp"

namespace tourney::orchestrator {
namespace {

/// What --set gives: the settings that change the problem, and the solver's options.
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
    (problem_type.settings.contains(lower_case(key)) ? read.problem[lower_case(key)]
                                                     : read.solver[key]) = word.substr(sign + 1);
  }
  return read;
}

/// The solver that the selector ranks first among those that take the instance.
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

/// The run as a study of its own. A point that contradicts the run's own proof is repaired, and
/// `finished` then has the solution as it was returned.
Results study_of(const FinishedRun& finished, const Instance& instance, const SolverRecord& solver,
                 const Settings& settings, WorkerContext& context) {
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

int solve_command(const SolveOptions& options) {
  catch_signals();
  sweep_scratch();
  if (options.solver.empty() && options.selector.empty()) {
    throw InputError("give --solver NAME or --selector FILE.h5");
  }
  const Catalogue catalogue = load_catalogue();
  WorkerContext context{{}, this_host().memory, [] { return !stop_requested(); }};
  Instance instance = instance_at(options.instance, options.format, catalogue);
  const ProblemTypeSpec& problem_type = catalogue.problem_type(instance.problem);
  if (std::error_code ignored;
      std::filesystem::equivalent(options.output, options.instance, ignored) ||
      std::filesystem::equivalent(options.output, options.selector, ignored)) {
    throw InputError(options.output, "is an input; choose another file for the solution");
  }
  require_solution_replaceable(options.output, problem_type);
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
    (options.json ? std::cerr : std::cout)
        << context.ask("explain", request).get<std::string>() << std::endl;
  }

  std::optional<FinishedRun> finished;
  if (recipe.builtin && recipe.builtin->spreads && task.refusal.empty() && under_mpi_launcher()) {
    finished = perform_spread_run(task, recipe.builtin->name);
  } else if (launcher_rank() == 0) {
    if (task.limits.memory == Bytes{}) task.limits.memory = context.memory;
    finished = perform_run(task, context);
  }
  if (!finished) return 0;
  const Results results = study_of(*finished, instance, resolved.record, settings, context);
  report_solve(results, std::move(finished->detail.solution), options, problem_type, context);
  return 0;
}

}  // namespace tourney::orchestrator
