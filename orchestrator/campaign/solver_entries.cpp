#include "orchestrator/campaign/solver_entries.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "results/text/input_error.hpp"

namespace tourney {
namespace {

/// Does `action`, and gives an error from it the place of `node`.
template <class Action>
auto at(const YamlNode& node, const Action& action) {
  try {
    return action();
  } catch (const InputError& error) {
    node.fail(error.what());
  }
}

SolverRecipe read_base(const YamlNode& entry, const Catalogue& catalogue) {
  const auto find = [&](const YamlNode& name) {
    return at(name,
              [&, text = name.text()] { return find_recipe(text, name.folder(), catalogue); });
  };
  if (!entry.is_map()) return find(entry);
  std::vector<std::string> keys{"name", "use", "options"};
  keys.insert(keys.end(), definition_keys().begin(), definition_keys().end());
  entry.allow(keys);

  SolverRecipe recipe;
  if (const auto use = entry.find("use")) {
    recipe = find(*use);
  } else if (const YamlNode name = entry.require("name", "mine"); !entry.find("command")) {
    recipe = find(name);
  }
  for (const std::string& key : definition_keys()) {
    if (const auto node = entry.find(key); node && recipe.builtin) {
      node->fail(fmt::format("{} is built in, so it takes 'options' but no '{}'",
                             recipe.builtin->name, key));
    }
  }
  apply_definition(entry, catalogue, recipe);
  if (entry.find("options") || recipe.option_folder.empty()) recipe.option_folder = entry.folder();
  if (const auto name = entry.find("name")) recipe.definition.name = name->text();
  if (recipe.definition.name.empty()) entry.fail("a solver's name must not be empty");
  return recipe;
}

/// An option that lists values shows in the name, and so does any option of an entry with no name.
std::vector<SolverRecipe> read_variants(const YamlNode& entry, const Catalogue& catalogue) {
  std::vector<SolverRecipe> variants{read_base(entry, catalogue)};
  const auto options = entry.is_map() ? entry.find("options") : std::nullopt;
  if (!options) return variants;
  const bool named = entry.find("name").has_value();
  for (const auto& option : options->entries()) {
    const std::string& name = option.first;
    if (variants.front().builtin && std::ranges::count(catalogue.setting_names(), name) > 0) {
      option.second.fail(fmt::format(
          "{} changes the problem, so it belongs to the instance entry, beside 'files'", name));
    }
    const std::vector<YamlNode> values = option.second.items();
    if (variants.size() * values.size() > most_solvers) {
      option.second.fail(
          fmt::format("these options make more than the limit of {} solvers", most_solvers));
    }
    std::vector<SolverRecipe> combined;
    for (const SolverRecipe& variant : variants) {
      for (const YamlNode& value : values) {
        SolverRecipe& recipe = combined.emplace_back(variant);
        const std::string text = value.text();
        at(value, [&] { recipe.set_option(name, text); });
        if (option.second.is_list() || !named) {
          recipe.definition.name += fmt::format("-{}={}", name, text);
        }
      }
    }
    variants = std::move(combined);
  }
  return variants;
}

}  // namespace

std::vector<Solver> read_solver_entries(const YamlNode& entries, const Catalogue& catalogue) {
  SolverResolver resolver(catalogue);
  std::vector<Solver> solvers;
  std::set<std::string> names;
  for (const YamlNode& entry : entries.items()) {
    for (const SolverRecipe& recipe : read_variants(entry, catalogue)) {
      if (!names.insert(recipe.definition.name).second) {
        entry.fail(fmt::format("two solvers are named {}; give one another 'name'",
                               excerpt(recipe.definition.name)));
      }
      if (names.size() > most_solvers) {
        entry.fail(fmt::format("more than the limit of {} solvers", most_solvers));
      }
      solvers.push_back(at(entry, [&] { return resolver.resolve(recipe); }));
      solvers.back().record.recipe = recipe_to_json(recipe);
    }
  }
  return solvers;
}

}  // namespace tourney
