#pragma once

#include <vector>

#include "workers/minlp/solvers/spatial/simplex/factorisation.hpp"
#include "workers/minlp/solvers/spatial/simplex/scaled_program.hpp"

namespace tourney::workers::minlp {

/// A multiplier may have the wrong sign by this much at an optimum.
inline constexpr double dual_tolerance = 1e-9;
/// Neither simplex method pivots on a smaller number.
inline constexpr double min_simplex_pivot = 1e-9;

/// This is how a step of either simplex method ends. It is `stuck` if rounding errors prevent it.
enum class SimplexStep : std::uint8_t { moved, finished, infeasible, unbounded, stuck };

/// A Vertex is the point where as many constraints are held at a bound as there are columns. It has
/// the linear algebra that the primal and the dual simplex method share.
///
/// This is the row form of the basis (Wunderling, 1996). The matrix has only the held constraints,
/// so the slack rows, which are most rows of a relaxation, cost nothing to factorise.
struct Vertex {
  explicit Vertex(const std::atomic<bool>& stop_flag) : stop(stop_flag) {}

  /// Factorising throws Interrupted once this is raised.
  const std::atomic<bool>& stop;
  ScaledProgram program;
  /// These two have an entry for each constraint.
  std::vector<Hold> holds;
  std::vector<double> values;
  /// These are the held constraints. Their normals times their multipliers add up to `cost`.
  std::vector<int> held;
  std::vector<double> multipliers;
  /// The dual method shifts this away from the program's cost.
  std::vector<double> cost;
  /// `express` writes a normal as a combination of the held ones, by their positions.
  std::vector<SparseEntry> combination;
  /// `follow` leaves here how fast each constraint's value changes along a direction.
  std::vector<SparseEntry> edge;
  /// This is scratch space for the positions, and all zero between steps.
  std::vector<double> dense;
  Factorisation factors;
  /// This counts the entries that were read so far, as a measure of the work.
  double effort = 0;

  /// Moves to the vertex of `basis`, or to one nearby if that is none.
  void start(const Basis& basis);
  /// Factorises again, and computes the values and the multipliers afresh.
  void refresh();
  void compute_values();
  void compute_multipliers();
  /// Undoes the shifts of the cost.
  void restore_cost();

  void express(int constraint);
  /// Takes from `dense` how fast the value at each position changes, and fills `edge`.
  void follow();
  /// Takes the same from `dense`, but gives only the columns' rates, as a dense vector.
  void solve_direction(std::vector<double>& direction);
  /// Lets `constraint`, which must be the last one expressed, take the place of the one at
  /// `position`. The values must have been moved already.
  void exchange(int position, int constraint, Hold hold, double pivot);

  /// Returns the sign that the constraint's multiplier needs at an optimum. It is zero if the
  /// constraint is held between its bounds.
  [[nodiscard]] double optimal_sign(int constraint) const {
    return holds[constraint] == Hold::lower ? 1 : holds[constraint] == Hold::upper ? -1 : 0;
  }
  /// Returns the value that a held constraint has.
  [[nodiscard]] double held_value(int constraint) const {
    const Interval range = program.ranges[constraint];
    const Hold hold = holds[constraint];
    return hold == Hold::lower ? range.lower : hold == Hold::upper ? range.upper : range.clamp(0);
  }
  /// Returns the true cost of the point.
  [[nodiscard]] double true_cost() const;

 private:
  /// Returns the hold that keeps the constraint nearest zero.
  [[nodiscard]] Hold nearest_hold(int constraint) const;

  /// This is scratch space for the constraints, and all zero between calls.
  std::vector<double> rates_;
};

}  // namespace tourney::workers::minlp
