#include "orchestrator/solve/trust.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <cstdlib>
#include <optional>

#include "base/terminal/console.hpp"
#include "base/text/input_error.hpp"
#include "orchestrator/campaign/solver_entries.hpp"
#include "orchestrator/campaign/solver_resolution.hpp"
#include "workers/run/invocation.hpp"

namespace tourney::orchestrator {
namespace {

/// Digests all that a definition does, apart from what its options say.
Digest digest_without_options(SolverDefinition definition) {
  definition.options.clear();
  return digest_definition(definition);
}

/// Solvers have options that write a file or load a library. With no path to give them, those
/// reach no further than the run's own folder.
bool is_harmless(const std::string& name, const std::string& value) {
  static const RE2 plain_name(R"([A-Za-z][\w./-]*)");
  static const RE2 plain_value(R"([\w+"{}. -]*)");
  return RE2::FullMatch(name, plain_name) && RE2::FullMatch(value, plain_value) &&
         value.find("..") == std::string::npos;
}

/// If `stored` is a shipped definition with harmless options, returns today's edition of it with
/// the options that `stored` changed.
std::optional<SolverRecipe> as_shipped(const SolverRecipe& stored, const Catalogue& catalogue) {
  for (const std::string& name : solver_names(catalogue)) {
    for (const Edition edition : {Edition::current, Edition::format_1}) {
      SolverDefinition shipped = find_recipe(name, {}, catalogue, edition).definition;
      if (shipped.built_in ||
          digest_without_options(shipped) != digest_without_options(stored.definition))
        continue;
      SolverRecipe recipe = find_recipe(name, {}, catalogue);
      for (const auto& [option, value] : stored.definition.options) {
        if (!is_harmless(option, value)) return std::nullopt;
        if (shipped.options[option] != value) recipe.set_option(option, value);
      }
      recipe.definition.name = stored.definition.name;
      recipe.verify = stored.verify;
      return recipe;
    }
  }
  return std::nullopt;
}

/// Returns the solver of the same name in the campaign file, if there is one.
std::optional<SolverRecipe> from_campaign(const SolverRecipe& stored,
                                          const std::filesystem::path& file,
                                          const Catalogue& catalogue) {
  const YamlNode entries = YamlNode::load(file).require("solvers", "[greedy, rollout]");
  for (SolverRecipe& recipe : read_solver_recipes(entries, catalogue)) {
    if (recipe.definition.name != stored.definition.name) continue;
    if (recipe.definition.command != stored.definition.command ||
        recipe.definition.options != stored.definition.options) {
      notify(fmt::format(
          "warning: {} runs as {} defines it, which is not what the selector learned from",
          recipe.definition.name, file.string()));
    }
    return std::move(recipe);
  }
  return std::nullopt;
}

/// A results file keeps only digests of a solver's variables, so their values come from our own
/// environment.
SolverRecipe with_own_environment(SolverRecipe recipe, const std::filesystem::path& file) {
  for (auto& [name, value] : recipe.definition.environment) {
    const char* const own = std::getenv(name.c_str());
    if (own == nullptr) {
      throw InputError(file,
                       fmt::format("its solver {} needs the variable {}, whose value is not "
                                   "stored; set it, or name the campaign file with --campaign",
                                   excerpt(recipe.definition.name), excerpt(name)));
    }
    value = own;
  }
  return recipe;
}

std::string command_in_words(const SolverRecipe& recipe) {
  std::vector<std::string> words;
  for (const auto& variable : recipe.definition.environment)
    words.push_back(variable.first + "=...");
  const std::vector<std::string>& command = recipe.definition.command;
  words.insert(words.end(), command.begin(), command.end());
  std::string text = quote_for_shell(words);
  for (const auto& [name, value] : recipe.definition.options)
    text += fmt::format("; {}={}", name, value);
  return text;
}

}  // namespace

SolverRecipe trusted_recipe(const SolverRecipe& stored, const SolveOptions& options,
                            const Catalogue& catalogue) {
  if (stored.builtin) return stored;
  if (!options.campaign.empty()) {
    if (auto recipe = from_campaign(stored, options.campaign, catalogue)) return std::move(*recipe);
  }
  if (options.trust) return with_own_environment(stored, options.selector);
  if (auto recipe = as_shipped(stored, catalogue)) return std::move(*recipe);
  throw InputError(
      options.selector,
      fmt::format(
          "its selector picked {}, whose command comes from that file. To allow it, add --trust, "
          "or name a campaign file of your own with --campaign. The command is: {}",
          excerpt(stored.definition.name), command_in_words(stored)));
}

}  // namespace tourney::orchestrator
