#pragma once

#include <filesystem>
#include <map>
#include <optional>

#include "orchestrator/campaign/solver_recipe.hpp"
#include "results/study/results.hpp"

namespace tourney {

/// A solver that is ready to run on any host that sees the same files.
struct Solver {
  /// With absolute paths, since a run has a folder of its own.
  SolverDefinition definition;
  SolverRecord record;
};

/// Finds solvers' programs and the files that their commands name, and digests them.
class SolverResolver {
 public:
  explicit SolverResolver(const Catalogue& catalogue) : catalogue_(catalogue) {}

  /// Throws InputError for a misspelt placeholder, or a missing program, with how to get it.
  Solver resolve(const SolverRecipe& recipe);

 private:
  Digest digest_of(const std::filesystem::path& file);
  void anchor(std::string& word, const std::filesystem::path& folder, Hasher& files);
  std::string version_of(const std::filesystem::path& program,
                         const std::vector<std::string>& arguments);

  const Catalogue& catalogue_;
  /// A grid of options makes many solvers of one program.
  std::map<std::filesystem::path, Digest> digests_;
  std::map<std::filesystem::path, std::string> versions_;
};

/// The path of the recipe's program, if it is there.
std::optional<std::filesystem::path> locate_program(const SolverRecipe& recipe);

}  // namespace tourney
