#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>
#include <string>
#include <vector>

#include "base/values/option_spec.hpp"
#include "results/record/instance.hpp"
#include "workers/namespace.hpp"

namespace tourney::workers {

struct BuiltinSpec {
  std::string name;
  /// Raise it whenever results or times could change, which outdates the stored runs.
  int version = 1;
  std::string summary;
  bool proves = false;
  /// The traits of instances it cannot solve.
  std::vector<std::string> declines;
  std::vector<OptionSpec> options;
  /// Whether `mpirun ... solve` can share one run among its ranks.
  bool spreads = false;
  /// The one of our programs that runs it.
  std::string program = "tourney-work";
};

/// Declares a setting that an instance entry may give, and that changes the problem itself. The
/// problem type checks the value when it reads the instance, since what fits depends on the file.
struct SettingSpec {
  OptionSpec option;
  /// The value may be a list if this is set.
  bool takes_list = false;
};

/// A learner or a generator.
struct CatalogueEntry {
  std::string name;
  std::string summary;
};

/// All that the orchestrator knows of a problem family.
struct ProblemTypeSpec {
  std::string name;
  /// Raise it whenever inspecting a file could give another result.
  int version = 1;
  /// Raise it too whenever a feature could get another value. Selectors refuse other features.
  int feature_version = 1;
  std::vector<std::string> extensions;
  /// Formats that it reads too, but whose extensions most often mean another kind of file.
  std::vector<std::string> shared_extensions = {};
  /// The format that an instance is converted to for a solver that does not read its own. Empty if
  /// solvers are expected to read them all.
  std::string common_extension = {};
  /// Of the file, beside the instance, that a solver leaves its solution in.
  std::string solution_extension;
  /// A regular expression for the first lines, however many, of a solution that `solve -o` wrote.
  std::string solution_pattern = {};
  std::vector<SettingSpec> settings;
  std::vector<std::string> traits;
  std::vector<std::string> features;
  /// Whether some of its problems can draw their solutions.
  bool draws = false;
  std::vector<BuiltinSpec> solvers = {};
  std::vector<CatalogueEntry> generators = {};

  /// Returns every setting with its default value.
  [[nodiscard]] ProblemSettings default_settings() const;
};

/// What tourney-work can do.
struct Catalogue {
  std::vector<ProblemTypeSpec> problem_types;

  /// Null unless the file's extension shows it to be an instance.
  [[nodiscard]] const ProblemTypeSpec* problem_type_of(const std::filesystem::path& file) const;
  /// Null if no family reads the format of that extension.
  [[nodiscard]] const ProblemTypeSpec* problem_type_reading(const std::string& format) const;
  /// The extension of a format that a user named, in any letter case and with or without its dot.
  /// Throws InputError if no family reads it.
  [[nodiscard]] std::string format_named(const std::string& name) const;
  [[nodiscard]] const ProblemTypeSpec& problem_type(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> setting_names() const;
  /// ".tsp, .atsp, .nl"
  [[nodiscard]] std::string extensions() const;
};

}  // namespace tourney::workers
