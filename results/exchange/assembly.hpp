#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "results/exchange/sheet.hpp"
#include "results/record/results.hpp"

// Every importer builds its results through this class, so that instances, repetitions, features
// and splits are treated alike in all formats.

namespace tourney::results {

/// This holds results that were read from another program's files, with remarks for the user.
struct Imported {
  Results results;
  std::vector<std::string> remarks;
};

/// Collects imported results. Instances end up sorted by name, whatever the order of the rows.
class Assembly {
 public:
  /// A run with this seed is numbered after the earlier runs of its solver on its instance.
  static constexpr std::int64_t next_repetition = -1;

  Assembly(std::string name, std::string format);

  Settings& settings() { return imported_.results.settings; }
  void remark(std::string text) { imported_.remarks.push_back(std::move(text)); }

  /// Returns the instance called `name`, and adds it if it is new.
  Instance& instance(const std::string& name);
  /// Returns the instance called `name`, or null if there is none. If no name matches exactly,
  /// letter case is ignored.
  Instance* find_instance(const std::string& name);
  void add_solver(const std::string& name);
  void sort_solvers();

  /// Adds the run, and also its instance and solver if they are new.
  void add_run(Run run);
  /// Does the same, but throws InputError at `row` if there is already such a run with that seed.
  void add_run(Run run, const Sheet& sheet, const Sheet::Row& row);

  /// Takes features from the columns `features`, and families from a column `family` if there is
  /// one. Several rows of one instance are averaged, and rows of unknown instances are skipped, so
  /// add the runs first.
  void add_features(const Sheet& sheet, std::size_t name_column,
                    const std::vector<std::size_t>& features);

  /// Adds one train/test split. An instance that `parts` lacks is in neither part.
  void add_split(const std::map<Instance*, SplitPart>& parts);
  /// Adds a split for each fold, with that fold as its test part.
  void add_folds(const std::map<Instance*, std::int64_t>& folds);

  /// Returns the results, arranged. The assembly must not be used afterwards.
  Imported finish();

 private:
  Imported imported_;
  std::map<std::string, Instance> instances_;
  /// This finds an instance by its name in lower case. The entry is null if that is ambiguous.
  std::map<std::string, Instance*> folded_;
  std::map<std::string, std::uint32_t> solvers_;
  std::map<std::pair<const Instance*, std::uint32_t>, std::vector<std::int64_t>> seeds_;
};

/// Returns the column that names the instances. If no heading says so, it is the first.
std::size_t instance_column(const Sheet& sheet);

/// Takes every column of numbers as a feature. MINLPLib's own table is an exception, as it also has
/// columns of results that would give the answer away: from it only `library_features` are taken.
void add_feature_table(const Sheet& sheet, const std::vector<std::string>& library_features,
                       Assembly& assembly);

/// Returns the column whose heading says that it names the instances, if there is one.
std::optional<std::size_t> find_instance_column(const Sheet& sheet);

}  // namespace tourney::results
