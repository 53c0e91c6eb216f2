#pragma once

#include <optional>
#include <vector>

#include "base/values/random.hpp"
#include "workers/minlp/solvers/spatial/reformulation/interruption.hpp"
#include "workers/minlp/solvers/spatial/reformulation/reformulation.hpp"

namespace tourney::workers::minlp {

/// Searches among the whole values of a model whose variables are all integers, but for one that
/// only carries the objective.
class Annealer {
 public:
  /// Returns nothing for any other model.
  static std::optional<Annealer> of(const Reformulation& problem, const Box& box);

  /// Starts from `point`, rounded, and returns the best feasible point that it meets within about
  /// `budget` microseconds of work. The objective's variable is left for the caller to set.
  std::optional<Point> search(const Point& point, double budget, Random& random,
                              const std::atomic<bool>& stop);

  /// Estimates the microseconds spent so far, in a way that is the same on every machine.
  [[nodiscard]] double work() const { return work_; }

 private:
  Annealer(const Reformulation& problem, Box box);

  /// Gives one variable a new value, and keeps the totals and the journal up to date.
  void assign(Index variable, double value);
  /// Moves an integer by one step, in that direction if it can, and updates all that depends on it.
  void shift(Index variable, double direction);
  /// Makes a random move, and then others that mend the constraints which it broke.
  void move(Random& random);
  void undo();
  /// Starts from a point, and computes all values afresh.
  void reset(const Point& point);
  /// Returns the mean change of the objective in a move.
  double typical_change(Random& random);

  const Reformulation* problem_;
  Box box_;
  std::vector<Index> integers_;
  /// This lists the auxiliaries that use each variable, with its coefficients in them.
  std::vector<std::vector<Term>> users_;
  /// For each variable, these hold the range that the restrictions allow, the penalty for a unit
  /// outside it, and its weight in the objective.
  Box allowed_;
  std::vector<double> penalties_;
  std::vector<double> costs_;

  Point values_;
  double cost_ = 0;
  double violation_ = 0;
  int violated_ = 0;
  /// The journal has the former value of each variable that the current move has changed.
  std::vector<Term> journal_;
  /// These auxiliaries wait to be updated, in a heap. A sum collects the changes of its terms.
  std::vector<Index> pending_;
  std::vector<double> changes_;
  std::vector<std::uint8_t> is_pending_;
  double work_ = 0;
};

}  // namespace tourney::workers::minlp
