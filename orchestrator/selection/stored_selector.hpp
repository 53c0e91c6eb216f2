#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "models/selector/selector.hpp"
#include "orchestrator/campaign/solver_recipe.hpp"
#include "results/record/results.hpp"

namespace tourney::orchestrator {

struct Recommendation {
  std::string instance;
  /// From 1.
  int rank = 0;
  std::string solver;
  double prediction = missing;
  /// The instance's features that lie far outside the training data.
  std::string outside;
};

/// The selector in a results file.
class StoredSelector {
 public:
  /// Throws InputError if the file has none.
  explicit StoredSelector(const std::filesystem::path& file);

  [[nodiscard]] const std::vector<std::string>& feature_names() const {
    return results_.feature_names;
  }
  /// Those that it was learned under.
  [[nodiscard]] Limits limits() const;
  [[nodiscard]] const Tolerances& tolerances() const { return results_.settings.tolerances; }
  /// Throws InputError if this release computes these instances' features in another way than the
  /// one that it learned from.
  void require_own_features(const std::vector<Instance>& instances,
                            const Catalogue& catalogue) const;

  /// For each instance, its solvers from the best; warns of those unlike the training data. `names`
  /// are those of the instances' features. Throws InputError if they are not the selector's.
  [[nodiscard]] std::vector<Recommendation> rank(const std::vector<Instance>& instances,
                                                 const std::vector<std::string>& names) const;

  /// As the file has it, so not yet to be trusted. An imported solver is run by the definition of
  /// that name. Throws InputError if there is none.
  [[nodiscard]] SolverRecipe recipe(const std::string& solver, const Catalogue& catalogue) const;

 private:
  [[nodiscard]] models::Matrix align(const std::vector<Instance>& instances,
                                     const std::vector<std::string>& names) const;
  [[nodiscard]] std::string report_oddities(const std::string& instance,
                                            std::span<const double> features) const;

  std::filesystem::path file_;
  Results results_;
  models::Selector selector_;
};

}  // namespace tourney::orchestrator
