#pragma once

#include "workers/minlp/solvers/spatial/branching/branching.hpp"
#include "workers/minlp/solvers/spatial/heuristics/heuristics.hpp"
#include "workers/minlp/solvers/spatial/search/bound_reporter.hpp"
#include "workers/minlp/solvers/spatial/search/tree.hpp"

namespace tourney::workers::minlp {

/// Runs the branch and bound, and reports its dual bounds, incumbents and status to the context.
class Search {
 public:
  /// `root` must hold all solutions, and the implications must hold for them.
  Search(const Model& model, const Reformulation& problem, Box root,
         const Implications& implications, const Strategy& strategy, SolveContext& context,
         BoundReporter& reporter);

  /// Searches until the gap is closed, the context stops it, or `max_work` is spent. Returns the
  /// best solution, or an empty point. Throws Unsupported if the optimum is too large to report.
  Point run(double max_work);

 private:
  /// Works through the nodes, and returns true if it proved the problem unbounded.
  bool explore(double max_work);
  /// Returns the box's bound, and leaves its relaxation solved.
  double bound_root(Box& box);
  /// Uses a better incumbent with the reduced costs of the root's LP.
  void tighten_root();
  /// Reports the global dual bound, given one that holds for all that has not been pruned.
  void report(double open_bound);

  const Model& model_;
  const Reformulation& problem_;
  Box root_;
  Strategy strategy_;
  SolveContext& context_;
  BoundReporter& reporter_;
  Propagator propagator_;
  Incumbent incumbent_;
  Bounder bounder_;
  Relaxation& relaxation_;
  Brancher brancher_;
  Heuristics heuristics_;
  Tree tree_;
  /// The root's LP was last solved on this box, with this result.
  Box certified_box_;
  DualCertificate root_certificate_;
};

}  // namespace tourney::workers::minlp
