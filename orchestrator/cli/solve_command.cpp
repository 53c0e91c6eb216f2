#include <fmt/format.h>

#include <cmath>
#include <iostream>
#include <span>

#include "orchestrator/campaign/instance_entries.hpp"
#include "orchestrator/campaign/solver_resolution.hpp"
#include "orchestrator/cli/commands.hpp"
#include "orchestrator/cli/stored_selector.hpp"
#include "orchestrator/farm/console.hpp"
#include "orchestrator/farm/mpi_transport.hpp"
#include "orchestrator/farm/signals.hpp"
#include "results/text/input_error.hpp"
#include "results/views/record_tables.hpp"
#include "workers/external/inspection.hpp"
#include "workers/external/run_task.hpp"
#include "workers/process/this_host.hpp"

namespace tourney {
namespace {

Instance read_instance(const std::filesystem::path& file, const Catalogue& catalogue,
                       Workbench& bench) {
  Instance instance = instance_at(file, catalogue);
  instance.content = digest_file(file);
  instance.inspection = inspect_files({instance.file}, bench).front();
  if (!instance.readable()) throw InputError(instance.inspection.error);
  return instance;
}

/// The solver that the selector ranks first among those that take the instance.
SolverRecipe select_solver(const StoredSelector& selector, const Instance& instance,
                           const Catalogue& catalogue) {
  const FamilySpec& family = catalogue.family(instance.problem);
  for (const Recommendation& ranked : selector.rank({instance}, family.features)) {
    SolverRecipe recipe = selector.recipe(ranked.solver, catalogue);
    if (const std::string refusal =
            make_run_task(instance, family, recipe.definition, {}, {}).refusal;
        !refusal.empty()) {
      notify(fmt::format("passing over {}", refusal));
      continue;
    }
    notify(fmt::format("The selector picked {}.", ranked.solver));
    return recipe;
  }
  throw InputError(instance.file, "none of the selector's solvers takes this instance");
}

SolverDefinition configure(SolverRecipe recipe, const SolveOptions& options) {
  if (!options.settings.empty() && options.selector.empty())
    recipe.option_folder = std::filesystem::current_path();
  recipe.version_arguments.clear();
  for (const std::string& setting : options.settings) {
    const std::size_t sign = setting.find('=');
    if (sign == std::string::npos)
      throw InputError(fmt::format("--set takes KEY=VALUE, not {}", excerpt(setting)));
    recipe.set_option(setting.substr(0, sign), setting.substr(sign + 1));
  }
  return SolverResolver().resolve(recipe).definition;
}

void print_json(const Table& row, const std::string& field, const std::vector<double>& solution) {
  std::cout << fmt::format(
      "{{{}, \"{}\": {}}}\n", json_members(row, 0), field,
      solution.empty() ? "null" : fmt::format("[{}]", fmt::join(solution, ", ")));
}

void print_words(const Run& run, const std::string& field, const std::vector<double>& solution) {
  const auto line = [](std::string_view name, const std::string& value) {
    std::cout << printable(fmt::format("{:<10} {}", name, value)) << '\n';
  };
  line("instance", run.instance);
  line("solver", run.solver);
  line("status", name_of(run.status) + (run.note.empty() ? "" : " (" + run.note + ")"));
  if (std::isfinite(run.objective())) {
    line("objective",
         fmt::format("{:.12g} ({})", run.objective(), run.verified ? "verified" : "not verified"));
  }
  if (std::isfinite(run.proof())) line("bound", fmt::format("{:.12g}", run.proof()));
  if (run.bounds.finite()) line("gap", fmt::format("{:.3g}", run.bounds.relative_gap(run.sense)));
  line("time", fmt::format("{} (CPU {}, memory {})", format_duration(run.time),
                           format_duration(run.cpu_time), format_bytes(run.max_rss)));
  if (solution.empty()) return;
  const auto shown = std::span(solution).first(std::min<std::size_t>(solution.size(), 120));
  line(field, fmt::format("{:.10g}{}", fmt::join(shown, " "),
                          shown.size() < solution.size() ? " ... (--json has all)" : ""));
}

}  // namespace

int solve_command(const SolveOptions& options) {
  if (launcher_rank() != 0) return 0;
  catch_signals();
  sweep_scratch();
  const Catalogue catalogue = load_catalogue();
  if (options.solver.empty() && options.selector.empty())
    throw InputError("give --solver NAME or --selector FILE.h5");
  Workbench bench{{}, this_host().memory, [] { return !stop_requested(); }};
  const Instance instance = read_instance(options.instance, catalogue, bench);
  const FamilySpec& family = catalogue.family(instance.problem);

  Limits limits;
  SolverRecipe recipe;
  if (options.selector.empty()) {
    recipe = find_recipe(options.solver, std::filesystem::current_path(), catalogue);
  } else {
    const StoredSelector selector(options.selector);
    recipe = select_solver(selector, instance, catalogue);
    limits = selector.limits();
  }
  limits.time = options.time.value_or(limits.time);
  limits.gap = options.gap.value_or(limits.gap);
  limits.memory = options.memory.value_or(limits.memory);
  limits.threads = options.threads.value_or(limits.threads);
  const SolverDefinition solver = configure(std::move(recipe), options);
  RunTask task = make_run_task(instance, family, solver, limits, {});
  if (!solver.problem.empty() && solver.problem != instance.problem)
    throw InputError(options.instance, task.refusal);
  task.run.seed = options.seed;

  FinishedRun finished = perform_run(task, bench);
  // A point that failed its check is evidence, not a solution.
  if (!std::isfinite(finished.run.objective())) finished.detail.solution.clear();
  if (options.json) {
    print_json(run_table({{finished.run, {}}}), family.solution_field, finished.detail.solution);
  } else {
    print_words(finished.run, family.solution_field, finished.detail.solution);
  }
  return 0;
}

}  // namespace tourney
