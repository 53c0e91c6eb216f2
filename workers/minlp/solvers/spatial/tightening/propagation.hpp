#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "workers/minlp/solvers/spatial/reformulation/interruption.hpp"
#include "workers/minlp/solvers/spatial/reformulation/reformulation.hpp"

namespace tourney::workers::minlp {

struct BoundChange {
  Index variable = 0;
  Interval range;
};

/// Tightens a box by passing intervals through the definitions. It never removes a point that
/// satisfies them all.
class Propagator {
 public:
  /// Without `downward`, bounds only go from operands to their auxiliaries. On `stop`, it leaves
  /// the box as far as it got.
  Propagator(const Reformulation& problem, bool downward,
             const std::atomic<bool>& stop = never_stop);

  /// Starts from the variables whose bounds have changed. Returns false if the box holds no
  /// solution.
  bool tighten(Box& box, std::span<const Index> changed);
  /// Does the same, starting from every definition.
  bool tighten_all(Box& box);

  /// Applies one change and propagates it, in a way that `undo` can take back whatever the outcome.
  bool try_change(Box& box, BoundChange change);
  void undo(Box& box);
  /// Lists what `try_change` has narrowed, with the former ranges. A variable may come up again.
  [[nodiscard]] std::span<const BoundChange> trail() const { return trail_; }

  /// Returns the number of operands visited so far.
  [[nodiscard]] std::int64_t work() const { return work_; }

 private:
  void enqueue(Index auxiliary);
  /// Queues the variable's own definition and those that use it.
  void enqueue_neighbours(Index variable);
  bool drain(Box& box);
  bool narrow(Box& box, Index variable, Interval to);
  bool visit(Box& box, Index auxiliary);
  bool visit_sum(Box& box, Index auxiliary);

  const Reformulation& problem_;
  bool downward_;
  const std::atomic<bool>& stop_;
  std::vector<std::vector<Index>> users_;
  std::vector<Index> queue_;
  std::vector<bool> queued_;
  std::vector<Interval> parts_;
  std::vector<BoundChange> trail_;
  /// The definitions have this many operands in all.
  std::int64_t size_ = 0;
  std::int64_t work_ = 0;
};

}  // namespace tourney::workers::minlp
