#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/values/digest.hpp"
#include "results/record/bounds.hpp"

// This file describes an instance as the results record it. The model itself stays in its file.

namespace tourney::results {

/// A reference holds the values that an instance library publishes.
struct Reference {
  /// This is the best known objective value.
  double objective = missing;
  /// This equals `objective` if that is a proven optimum.
  double dual_bound = missing;
  bool infeasible = false;
};

/// These settings change the problem that a file describes, as the number of salesmen does.
using ProblemSettings = std::map<std::string, std::string>;

/// An inspection holds what a worker learned by reading an instance's file.
struct Inspection {
  /// This says why the file cannot be read. The other fields are valid only if it is empty.
  std::string error;
  Sense sense = Sense::minimise;
  /// This counts the cities or variables. Larger instances start first.
  double size = 0;
  /// A trait is a property for which a solver may decline the instance, such as "integers".
  std::vector<std::string> traits;
  /// This is true if a solution exists whatever the data, so that "infeasible" is always wrong.
  bool surely_feasible = false;
  /// This is false if tourney cannot check a solution. Claimed values are then accepted unchecked.
  bool checkable = true;
  /// Published values leave out this constant part of the objective.
  double reference_offset = 0;
  /// The values are in the order of the feature names, with `missing` where a feature does not
  /// apply. The list is empty if the instance has no features.
  std::vector<double> features;
  Seconds feature_time{missing};
  /// tourney proved this dual bound itself, as it does the Held-Karp bound.
  double certified_bound = missing;
};

/// Says which part of a given train/test split an instance belongs to.
enum class SplitPart : char { train = '0', test = '1', neither = '-' };
/// An import may give this many splits at most, since every instance stores a character for each.
inline constexpr int max_splits = 1000;

struct Instance {
  std::string name;
  std::string file;
  /// The format is named by its usual extension, such as ".tsp", whatever the file is called.
  std::string format;
  /// This is the problem type, such as "tsp". It is empty in imported results.
  std::string problem;
  /// A family is a group of sibling instances, which validation can keep on one side of a split.
  std::string family;
  /// This holds a SplitPart for each split that came with imported results.
  std::string splits;
  ProblemSettings settings;
  /// This is the digest of the file alone.
  Digest content = 0;
  Reference reference;
  Inspection inspection;

  /// Returns the digest of the file and the settings, which is the instance's part of a run's key.
  [[nodiscard]] Digest digest() const;
  [[nodiscard]] bool has_trait(std::string_view trait) const;
  [[nodiscard]] bool readable() const { return inspection.error.empty(); }
};

/// Returns an instance's default family: the leading letters of the last component of its name, in
/// lower case.
std::string implied_family(std::string_view name);

}  // namespace tourney::results
