#pragma once

#include <span>

#include "workers/minlp/solvers/spatial/reformulation/reformulation.hpp"
#include "workers/problem/solve_context.hpp"

namespace tourney::workers::minlp {

/// The best solution so far, and what it lets the search leave out. Values are those of the
/// reformulation, which minimises.
class Incumbent {
 public:
  Incumbent(const Model& model, const Reformulation& problem, SolveContext& context);

  /// Takes the model's variables from `point` if, with its integers rounded, they are feasible for
  /// the model itself and better. It is ten times stricter than a campaign's default check.
  bool offer(std::span<const double> point);

  [[nodiscard]] bool exists() const { return value_ < infinity; }
  [[nodiscard]] double value() const { return value_; }
  /// In the model's own units.
  [[nodiscard]] const Point& solution() const { return solution_; }
  /// A better solution is worth this at most.
  [[nodiscard]] double cutoff() const;
  /// How far below the incumbent a bound may stay and still close the gap.
  [[nodiscard]] double tolerance() const;

  /// Whether a part of the search with this bound can be left out. If so, it is remembered.
  bool excludes(double bound);
  /// Remembers a part that is left out although it may hold better solutions.
  void give_up(double bound) { min_left_out_ = std::min(min_left_out_, bound); }
  /// The bound on all that is no longer searched.
  [[nodiscard]] double closed_bound() const { return std::min(value_, min_left_out_); }

  /// No solution is worth less than this.
  void note_proven(double bound) { proven_ = std::max(proven_, bound); }
  /// Whether the optimum is known to be a number that stands for infinity in a solver's output.
  [[nodiscard]] bool optimum_out_of_range() const {
    return (seen_above_range_ && proven_ >= solver_infinity) ||
           (seen_below_range_ && std::isfinite(proven_));
  }

 private:
  /// Moves the trial onto its bounds, and its discrete choices onto exact values.
  void snap_trial();
  /// Whether the trial is within that share of each restriction's tolerance.
  [[nodiscard]] bool trial_holds(double share) const;

  const Model& model_;
  const Reformulation& problem_;
  SolveContext& context_;
  /// By restriction.
  std::vector<double> tolerances_;
  Point solution_;
  Point trial_;
  double value_ = infinity;
  double min_left_out_ = infinity;
  double proven_ = -infinity;
  /// Whether there was a solution whose value stands for infinity, of each sign.
  bool seen_above_range_ = false;
  bool seen_below_range_ = false;
};

}  // namespace tourney::workers::minlp
