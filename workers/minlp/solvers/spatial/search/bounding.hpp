#pragma once

#include <limits>

#include "workers/minlp/solvers/spatial/heuristics/incumbent.hpp"
#include "workers/minlp/solvers/spatial/relaxation/relaxation.hpp"
#include "workers/minlp/solvers/spatial/tightening/propagation.hpp"

namespace tourney::workers::minlp {

/// Propagation is charged this many microseconds for each operand that it visits.
inline constexpr double work_per_operand = 0.04;

/// Computes dual bounds on boxes. A bound of infinity means that the box can be pruned; the
/// incumbent has then recorded what that leaves of the global bound.
class Bounder {
 public:
  Bounder(const Reformulation& reformulation, const Box& root, Propagator& intervals,
          Incumbent& best, const std::atomic<bool>& stop_flag)
      : problem(reformulation),
        propagator(intervals),
        incumbent(best),
        stop(stop_flag),
        relaxation(reformulation, root, stop_flag) {}

  /// Propagates the changes and the incumbent's cutoff. Returns false if the box can be pruned.
  bool propagate(Box& box, std::vector<Index> changed);

  /// Solves the relaxation as it is loaded, offers its point to the incumbent, and returns the
  /// bound. `known` is a bound that the box has already.
  double solve(const Box& box, double known, int iterations = std::numeric_limits<int>::max());
  /// Adds cuts and solves again, for `rounds` at most and while that pays, and returns the bound.
  /// The relaxation must have been solved.
  double cut(const Box& box, double known, int rounds);
  /// Tightens the box by the reduced costs of the last solve, and returns the variables that
  /// changed.
  std::vector<Index> use_reduced_costs(Box& box) const;

  /// Estimates the microseconds spent so far, in a way that is the same on every machine.
  [[nodiscard]] double work() const {
    return relaxation.program().work() + work_per_operand * static_cast<double>(propagator.work());
  }

  const Reformulation& problem;
  Propagator& propagator;
  Incumbent& incumbent;
  const std::atomic<bool>& stop;
  Relaxation relaxation;
};

}  // namespace tourney::workers::minlp
