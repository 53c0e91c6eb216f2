#pragma once

#include <limits>

#include "workers/minlp/solvers/spatial/heuristics/incumbent.hpp"
#include "workers/minlp/solvers/spatial/relaxation/relaxation.hpp"
#include "workers/minlp/solvers/spatial/tightening/propagation.hpp"

namespace tourney::workers::minlp {

/// Bounds the objective on a box. Its bounds are infinite where the box can be left out, which the
/// incumbent then knows of.
class Bounder {
 public:
  Bounder(const Reformulation& reformulation, const Box& root, Propagator& intervals,
          Incumbent& best, const std::atomic<bool>& stop_flag)
      : problem(reformulation),
        propagator(intervals),
        incumbent(best),
        stop(stop_flag),
        relaxation(reformulation, root, stop_flag) {}

  /// Propagates the changes and the incumbent's cutoff. False if the box can be left out.
  bool propagate(Box& box, std::vector<Index> changed);

  /// Solves the relaxation as it is loaded. `known` is a bound that the box has already.
  double solve(const Box& box, double known, int iterations = std::numeric_limits<int>::max());
  /// After `solve`: adds cuts and solves again, while that pays and for `rounds` at most.
  double cut(const Box& box, double known, int rounds);
  /// After `solve`: tightens the box by the reduced costs, and returns what changed.
  std::vector<Index> use_reduced_costs(Box& box) const;

  /// Microseconds, by an estimate that is the same on every machine.
  [[nodiscard]] double work() const {
    return relaxation.program().work() + 0.04 * static_cast<double>(propagator.work());
  }

  const Reformulation& problem;
  Propagator& propagator;
  Incumbent& incumbent;
  const std::atomic<bool>& stop;
  Relaxation relaxation;
};

}  // namespace tourney::workers::minlp
