#pragma once

#include <span>

#include "workers/minlp/solvers/spatial/reformulation/reformulation.hpp"
#include "workers/problem/solve_context.hpp"

namespace tourney::workers::minlp {

/// Keeps the best solution so far, and decides what it lets the search prune. Values are those of
/// the reformulation, which minimises.
class Incumbent {
 public:
  Incumbent(const Model& model, const Reformulation& problem, SolveContext& context);

  /// Takes the model's variables from `point` if, with its integers rounded, they are feasible for
  /// the model itself and better. It then reports the new value to the context, and returns true.
  bool offer(std::span<const double> point);

  [[nodiscard]] bool exists() const { return value_ < infinity; }
  [[nodiscard]] double value() const { return value_; }
  /// The solution is in the model's own units, and empty if there is none.
  [[nodiscard]] const Point& solution() const { return solution_; }
  /// Returns the solution, of which there must be one, in all variables of the reformulation.
  [[nodiscard]] Point point() const;
  /// Returns the largest value that a better solution can have.
  [[nodiscard]] double cutoff() const;
  /// Returns how far below the incumbent a bound may stay and still close the gap.
  [[nodiscard]] double tolerance() const;

  /// Returns the distance from the solution, of which there must be one, to the dual bound,
  /// relative to its value.
  [[nodiscard]] double relative_gap() const {
    return (value_ - proven_) / (std::abs(value_) + gap_epsilon);
  }

  /// Tells whether a box with this bound can be pruned. If so, the bound enters `closed_bound`.
  bool excludes(double bound);
  /// Records the bound of a box that is dropped although it may hold better solutions.
  void leave_out(double bound) { min_left_out_ = std::min(min_left_out_, bound); }
  /// Returns a dual bound on all that is no longer searched.
  [[nodiscard]] double closed_bound() const { return std::min(value_, min_left_out_); }

  /// Records a global dual bound, against which later candidates are checked.
  void note_proven(double bound) { proven_ = std::max(proven_, bound); }
  /// Tells whether the optimum is known to be a number that stands for infinity in a solver's
  /// output.
  [[nodiscard]] bool optimum_out_of_range() const {
    return (seen_above_range_ && proven_ >= solver_infinity) ||
           (seen_below_range_ && std::isfinite(proven_));
  }

 private:
  /// Moves the trial onto its bounds, and its discrete choices onto exact values.
  void snap_trial();
  /// Tells whether the trial is within that share of each restriction's tolerance.
  [[nodiscard]] bool trial_holds(double share) const;

  const Model& model_;
  const Reformulation& problem_;
  SolveContext& context_;
  /// Each restriction has its own tolerance.
  std::vector<double> tolerances_;
  Point solution_;
  Point trial_;
  double value_ = infinity;
  double min_left_out_ = infinity;
  double proven_ = -infinity;
  /// These record whether a solution had a value that stands for infinity, of either sign.
  bool seen_above_range_ = false;
  bool seen_below_range_ = false;
};

}  // namespace tourney::workers::minlp
