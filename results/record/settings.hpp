#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/values/digest.hpp"
#include "results/record/limits.hpp"

namespace tourney::results {

/// Limits to score at in place of those the runs had.
struct Rescoring {
  /// Shorter; zero to leave it.
  Seconds time{0};
  /// Looser; zero to leave it.
  double gap = 0;
};

struct LearnSettings {
  bool enabled = true;
  /// Empty stands for the default learners.
  std::vector<std::string> learners;
  /// This holds, by learner and option, the values that differ from their defaults.
  std::map<std::string, std::map<std::string, std::string>> options;
  /// "kpi" or "par10".
  std::string metric = "kpi";
  /// The share of instances in the test part of each random split.
  double holdout = 0.3;
  int repeats = 8;
  /// If not zero, that many folds replace the random splits.
  int folds = 0;
  /// Whether splits that came with imported results replace both.
  bool given_splits = true;
  std::int64_t seed = 1;
  Rescoring rescoring;

  /// Returns the options that were set for `learner`, which may be none.
  [[nodiscard]] std::map<std::string, std::string> options_of(const std::string& learner) const;
};

/// How much of the full table a campaign pays for. By default, all of it.
struct Budget {
  static constexpr double frugal_factor = 10;

  /// If not zero: once a run has solved an instance in time t, its rivals stop at this * (1 + t).
  double factor = 0;
  /// If not zero: what all runs together may take.
  double cpu_hours = 0;

  [[nodiscard]] bool caps() const { return factor > 0 || cpu_hours > 0; }
};

/// What a results file was made under.
struct Settings {
  std::string name;
  /// The format they were imported from; empty for a campaign.
  std::string imported;
  Limits limits;
  /// Whether the memory limit is a worker's share of its host, as the campaign set none.
  bool default_memory = false;
  Tolerances tolerances;
  Budget budget;
  std::vector<std::int64_t> seeds{1};
  /// "proven" or "primal"; "given" for an imported table; empty to choose by the solvers.
  std::string kpi;
  /// Whether given KPIs measure the distance from the best value, and so hold only within the file.
  bool by_mean_value = false;
  /// Whether any contradiction, even one with a culprit, leaves its instance out.
  bool drop_contradicted = false;
  LearnSettings learn;
  /// Provenance::limits of every current run.
  Digest limits_digest = 0;
  /// Of the code that inspected the instances; while it holds, they are not read again.
  Digest inspector = 0;
  /// The sizes of the files that `max_size` left out, by digest, so that they too are read only
  /// once.
  std::map<Digest, double> rejected_sizes;
  /// By problem family; empty if the features were imported.
  std::map<std::string, int> feature_versions;
};

/// For Settings and LearnSettings.
template <class Kind>
std::string settings_to_json(const Kind& settings);
template <class Kind>
Kind settings_from_json(const std::string& text);

}  // namespace tourney::results
