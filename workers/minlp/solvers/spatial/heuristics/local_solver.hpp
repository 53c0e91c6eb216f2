#pragma once

#include <atomic>
#include <memory>

#include "workers/minlp/solvers/spatial/reformulation/reformulation.hpp"

namespace tourney::workers::minlp {

/// Looks for a local optimum with Ipopt. Nothing rests on its answers, which are only candidates.
class LocalSolver {
 public:
  LocalSolver(const Reformulation& problem, const std::atomic<bool>& stop);
  ~LocalSolver();
  LocalSolver(const LocalSolver&) = delete;
  LocalSolver& operator=(const LocalSolver&) = delete;

  /// A bold solve adapts its barrier, which is quicker if it works. A steady one lowers it step by
  /// step, and a patient one does so for longer. A warm one is for a start that is nearly optimal.
  enum class Manner : std::uint8_t { bold, steady, patient, warm };

  /// Returns the point where Ipopt ends, feasible or not. It starts from `start`, keeps the model's
  /// variables in `box`, and treats them all as continuous.
  Point solve(const Box& box, Point start, Manner manner);

  /// Estimates the microseconds spent so far, in a way that is the same on every machine.
  [[nodiscard]] double work() const { return work_; }

 private:
  struct Application;

  const Reformulation& problem_;
  const std::atomic<bool>& stop_;
  /// Ipopt is set up at its first use, since many runs never need it.
  std::unique_ptr<Application> application_;
  double work_ = 0;
};

}  // namespace tourney::workers::minlp
