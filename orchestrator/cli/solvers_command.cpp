#include <fmt/format.h>

#include <iostream>

#include "orchestrator/campaign/solver_resolution.hpp"
#include "orchestrator/cli/commands.hpp"
#include "orchestrator/cli/option_help.hpp"
#include "workers/work/problem_types.hpp"

namespace tourney::orchestrator {
namespace {

/// Says where the solver's program is, or how to get it.
std::string program_location(const SolverRecipe& recipe) {
  if (recipe.builtin) return "built in";
  if (recipe.definition.command.empty()) return "";
  const auto program = locate_program(recipe);
  return program ? program->string() : "not found: " + recipe.install;
}

void print_description(const SolverRecipe& recipe) {
  std::cout << fmt::format("{} ({}; {})\n  {}\n", recipe.definition.name, recipe.definition.problem,
                           program_location(recipe), recipe.summary);
  if (recipe.builtin) std::cout << describe_options(recipe.builtin->options);
}

}  // namespace

int solvers_command(const TableFormat& format) {
  const Catalogue& catalogue = builtin_catalogue();
  std::vector<SolverRecipe> recipes;
  for (const std::string& name : solver_names(catalogue)) {
    recipes.push_back(find_recipe(name, {}, catalogue));
  }
  if (format == TableFormat::table) {
    for (const SolverRecipe& recipe : recipes) print_description(recipe);
    return 0;
  }
  const auto layout = [](const SolverRecipe& recipe, auto field) {
    field("solver", recipe.definition.name);
    field("problem", recipe.definition.problem);
    field("proves", recipe.definition.proves);
    field("program", program_location(recipe));
    field("summary", recipe.summary);
  };
  print_table(std::cout, tabulate(recipes, layout), format);
  return 0;
}

}  // namespace tourney::orchestrator
