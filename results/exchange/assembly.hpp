#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "results/exchange/sheet.hpp"
#include "results/record/results.hpp"

namespace tourney::results {

/// Results from another program's files, and what their reader should be told.
struct Imported {
  Results results;
  std::vector<std::string> remarks;
};

/// Gathers imported results. Instances end up in order of name, so the order of rows changes
/// nothing.
class Assembly {
 public:
  Assembly(std::string name, std::string format);

  Settings& settings() { return imported_.results.settings; }
  void remark(std::string text) { imported_.remarks.push_back(std::move(text)); }

  /// Adds it if it is new.
  Instance& instance(const std::string& name);
  /// Null if no run has it. Letter case is ignored where no name matches exactly.
  Instance* find_instance(const std::string& name);
  void add_solver(const std::string& name);
  void sort_solvers();

  /// Adds its instance and solver too. With a negative seed, it is the next repetition.
  void add_run(Run run);
  /// Refuses a second run with the same seed.
  void add_run(Run run, const Sheet& sheet, const Sheet::Row& row);

  /// From the columns `features`; the rows of one instance are averaged. Takes `family` too.
  void add_features(const Sheet& sheet, std::size_t name_column,
                    const std::vector<std::size_t>& features);

  /// Adds a split with these parts; an instance with none is in neither.
  void add_split(const std::map<Instance*, SplitPart>& parts);
  /// Adds a split for each fold.
  void add_folds(const std::map<Instance*, std::int64_t>& folds);

  Imported finish();

 private:
  Imported imported_;
  std::map<std::string, Instance> instances_;
  /// By name in lower case; null where that is ambiguous.
  std::map<std::string, Instance*> folded_;
  std::map<std::string, std::uint32_t> solvers_;
  std::map<std::pair<const Instance*, std::uint32_t>, std::vector<std::int64_t>> seeds_;
};

/// The column that names instances: the first, unless another is headed so.
std::size_t instance_column(const Sheet& sheet);

/// Takes the features from a table. From a library's own, which has results among its columns, only
/// `library_features` are taken; from any other, every column of numbers.
void add_feature_table(const Sheet& sheet, const std::vector<std::string>& library_features,
                       Assembly& assembly);

/// Returns the column whose heading says that it names the instances, if there is one.
std::optional<std::size_t> find_instance_column(const Sheet& sheet);

}  // namespace tourney::results
