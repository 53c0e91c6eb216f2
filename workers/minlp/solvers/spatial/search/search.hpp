#pragma once

#include "workers/minlp/solvers/spatial/branching/branching.hpp"
#include "workers/minlp/solvers/spatial/heuristics/heuristics.hpp"
#include "workers/minlp/solvers/spatial/search/bound_reporter.hpp"
#include "workers/minlp/solvers/spatial/search/open_nodes.hpp"

namespace tourney::workers::minlp {

/// Runs the branch and bound, and reports its dual bounds, incumbents and status to the context.
class Search {
 public:
  /// `root` must hold all solutions, and `cuts` must be valid for them.
  Search(const Model& model, const Reformulation& problem, Box root,
         const std::vector<Inequality>& cuts, const Strategy& strategy, SolveContext& context,
         BoundReporter& reporter);

  /// Searches until the gap is closed, the context stops it, or `max_work` is spent. Returns the
  /// best solution, or an empty point. Throws Unsupported if the optimum is too large to report.
  Point run(double max_work);

 private:
  /// Works through the nodes, and returns true if it proved the problem unbounded.
  bool explore(double max_work);
  /// Each of these three returns the box's bound, and leaves its relaxation solved.
  double bound_root(Box& box);
  double cut_root(const Box& box, double bound);
  double bound_node(Box& box, const OpenNode& node);
  /// Runs the heuristics on a solved node, and opens its children unless it can then be pruned.
  void branch(Box& box, double bound, int depth);
  /// Returns branchings on integers if any is fractional, else on a set, else on operands. It may
  /// add cuts first, and raise `bound`.
  std::vector<Branching> candidates(const Box& box, double& bound);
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
  Heuristics heuristics_;
  Brancher brancher_;
  OpenNodes open_;
};

}  // namespace tourney::workers::minlp
