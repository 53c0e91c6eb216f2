#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/yaml/yaml_node.hpp"
#include "orchestrator/namespace.hpp"
#include "workers/problem/catalogue.hpp"
#include "workers/run/solver_definition.hpp"

namespace tourney::orchestrator {

/// A solver as it is written down, before its program has been looked for.
struct SolverRecipe {
  SolverDefinition definition;
  std::string summary;
  /// How to get the program.
  std::string install;
  /// The arguments that make the program print its version.
  std::vector<std::string> version_arguments;
  /// More files that its runs depend on, each under the name that it has in their key.
  std::map<std::string, std::filesystem::path> dependencies;
  /// False if its printed values are taken at its word.
  bool verify = true;
  /// What the command's relative paths start from.
  std::filesystem::path folder;
  std::optional<BuiltinSpec> builtin;
  /// What the options' relative paths start from.
  std::filesystem::path option_folder;

  /// Throws InputError for an option or a value that a built-in solver does not have.
  void set_option(const std::string& name, const std::string& value);
};

/// A results file keeps its solvers' recipes, so that its selector can run them. A built-in solver
/// is kept as its name and options, and runs as it is in this release. The values of
/// the environment are kept as digests.
std::string recipe_to_json(const SolverRecipe& recipe);
SolverRecipe recipe_from_json(const std::string& text, const Catalogue& catalogue);

/// The keys of a solver's definition, apart from `options`.
const std::vector<std::string>& definition_keys();

/// Sets what `entry` gives for those keys, and leaves the rest.
void apply_definition(const YamlNode& entry, const Catalogue& catalogue, SolverRecipe& recipe);

/// The built-in solvers, then those that ship as definitions.
std::vector<std::string> solver_names(const Catalogue& catalogue);

/// The shipped definitions as they are, or as they were in the keys of results of format 1.
enum class Edition : std::uint8_t { current, format_1 };

/// A solver by its name, or by the path of its definition, which starts from `folder`. Throws
/// InputError if there is none.
SolverRecipe find_recipe(const std::string& name, const std::filesystem::path& folder,
                         const Catalogue& catalogue, Edition edition = Edition::current);

}  // namespace tourney::orchestrator
