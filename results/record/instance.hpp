#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/values/digest.hpp"
#include "results/record/bounds.hpp"

namespace tourney::results {

/// What a library publishes about an instance.
struct Reference {
  /// The value of a feasible point.
  double objective = missing;
  /// A proven bound; equal to `objective` where that is the optimum.
  double dual_bound = missing;
  bool infeasible = false;
};

/// Settings that change the problem in a file, such as the number of salesmen.
using ProblemSettings = std::map<std::string, std::string>;

/// What reading an instance's file tells.
struct Inspection {
  /// Why the file cannot be read; the rest holds only if this is empty.
  std::string error;
  Sense sense = Sense::minimise;
  /// Cities or variables. Larger instances start first.
  double size = 0;
  /// Properties that a solver may decline, such as "integers".
  std::vector<std::string> traits;
  /// Whether a solution exists whatever the data, so that "infeasible" is always wrong.
  bool surely_feasible = false;
  /// Whether a solution can be checked. If not, solvers are taken at their word.
  bool checkable = true;
  /// The part of the objective that published values leave out.
  double reference_offset = 0;
  /// In the order of the names they come with; `missing` where one does not apply. Empty if it has
  /// none.
  std::vector<double> features;
  Seconds feature_time{missing};
  /// Proven by tourney itself.
  double certified_bound = missing;
};

enum class SplitPart : char { train = '0', test = '1', neither = '-' };
inline constexpr int max_splits = 1000;

struct Instance {
  std::string name;
  std::string file;
  /// The extension of the file's format, such as ".tsp", whatever the file's name.
  std::string format;
  /// The problem family, such as "tsp"; empty in imported results.
  std::string problem;
  /// Siblings that validation keeps on one side of a split.
  std::string family;
  /// A SplitPart for each split that came with imported results.
  std::string splits;
  ProblemSettings settings;
  /// Of the file.
  Digest content = 0;
  Reference reference;
  Inspection inspection;

  /// Of the file and the settings.
  [[nodiscard]] Digest digest() const;
  [[nodiscard]] bool has_trait(std::string_view trait) const;
  [[nodiscard]] bool readable() const { return inspection.error.empty(); }
};

/// The family that a name implies: the leading letters of its last path component.
std::string implied_family(std::string_view name);

}  // namespace tourney::results
