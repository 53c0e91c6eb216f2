#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "orchestrator/campaign/solver_recipe.hpp"
#include "results/record/results.hpp"

namespace tourney::orchestrator {

/// A solver that is ready to run on any host that sees the same files.
struct Solver {
  /// With absolute paths, since a run has a folder of its own.
  SolverDefinition definition;
  SolverRecord record;
  /// The digest that its definition has in results of format 1.
  Digest former_definition = 0;
};

/// Finds solvers' programs and the files that their commands name, and digests them.
class SolverResolver {
 public:
  explicit SolverResolver(const Catalogue& catalogue) : catalogue_(catalogue) {}

  /// Throws InputError for a misspelt placeholder, or a missing program, with how to get it.
  Solver resolve(const SolverRecipe& recipe);

 private:
  void add_file(const std::filesystem::path& file, KeyedFiles& files, Hasher& key);
  std::string version_of(const SolverDefinition& resolved, const SolverRecipe& recipe);

  const Catalogue& catalogue_;
  /// A grid of options makes many solvers of one program.
  FileDigests digests_;
  /// By the command that asks, with its environment.
  std::map<std::vector<std::string>, std::string> versions_;
};

/// Of the definition as written, so that moving a campaign's folder outdates nothing.
Digest digest_definition(const SolverDefinition& definition);

/// The path of the recipe's program, if it is there.
std::optional<std::filesystem::path> locate_program(const SolverRecipe& recipe);

}  // namespace tourney::orchestrator
