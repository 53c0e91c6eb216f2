#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "workers/minlp/solvers/spatial/heuristics/remainder.hpp"
#include "workers/minlp/solvers/spatial/simplex/simplex.hpp"

namespace tourney::workers::minlp {

/// Looks for a local optimum by a sequence of LPs. A step costs far less than one of Ipopt's, and
/// needs no interior, but an optimum that is not a vertex is only approached slowly.
class SequentialLp {
 public:
  /// All later boxes must lie within `box`.
  SequentialLp(const Reformulation& problem, const Box& box, const std::atomic<bool>& stop);

  /// Each moves the model's variables within `box`, treating them all as continuous, and tells
  /// whether the point ends feasible. `restore` ignores the objective and stays close to the start.
  bool optimise(const Box& box, Point& point, int max_steps);
  bool restore(const Box& box, Point& point);

  /// Tells whether the last call of `optimise` ended at an optimum that is a vertex, or as good as
  /// one.
  [[nodiscard]] bool converged() const { return converged_; }

  /// Estimates the microseconds spent so far, in a way that is the same on every machine.
  [[nodiscard]] double work() const;

 private:
  enum class Outcome : std::uint8_t { moved, refused, stationary, failed };

  /// Takes the start, and chooses the penalties. Returns false if the problem is undefined there.
  bool begin(const Box& box, Point& point, double radius_share);
  void set_radii(const Point& point, double share);
  /// Returns the constraints' violations times their penalties, plus the weighted objective.
  [[nodiscard]] double merit(const Point& point, double objective_weight) const;
  [[nodiscard]] bool violates(const Point& point, std::size_t row) const;
  [[nodiscard]] bool feasible(const Point& point) const;
  /// Makes the violated constraints dearer, to leave a point where they are traded off.
  void raise_penalties(const Point& point);
  /// Writes the LP whose solution is the next step, in multiples of `unit`.
  void linearise(const Box& box, const Point& point, double unit);
  Outcome step(const Box& box, Point& point, double unit);
  void adapt_radii(double agreement, double unit);

  const Reformulation& problem_;
  const std::atomic<bool>& stop_;
  Remainder left_;
  Simplex simplex_;
  /// The LP has a column for each input, and then two for each row's violations.
  std::vector<Index> columns_;
  Box steps_;
  std::vector<std::shared_ptr<Row>> linearised_;
  Rows rows_;
  std::vector<Term> cost_;
  Basis basis_;
  LpAnswer answer_;
  /// For each input, these hold whether it occurs nonlinearly, its trust radius and its last step.
  std::vector<bool> bends_;
  std::vector<double> radii_;
  std::vector<double> last_steps_;
  std::vector<double> penalties_;
  double objective_weight_ = 0;
  bool converged_ = false;
  double work_ = 0;
};

}  // namespace tourney::workers::minlp
