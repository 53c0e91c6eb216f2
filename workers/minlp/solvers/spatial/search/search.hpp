#pragma once

#include "workers/minlp/solvers/spatial/branching/branching.hpp"
#include "workers/minlp/solvers/spatial/heuristics/heuristics.hpp"
#include "workers/minlp/solvers/spatial/search/bound_reporter.hpp"
#include "workers/minlp/solvers/spatial/search/open_nodes.hpp"

namespace tourney::workers::minlp {

/// The branch and bound itself. It reports its bounds and its verdict to the context.
class Search {
 public:
  /// `root` holds all solutions, and `cuts` hold for them.
  Search(const Model& model, const Reformulation& problem, Box root,
         const std::vector<Inequality>& cuts, const Strategy& strategy, SolveContext& context,
         BoundReporter& reporter);

  /// The best solution, or nothing. Throws Unsupported if the optimum is too large to report.
  Point run(double max_work);

 private:
  /// Whether it proved the problem unbounded.
  bool explore(double max_work);
  /// Each returns the box's bound, and leaves its relaxation solved.
  double bound_root(Box& box);
  double cut_root(const Box& box, double bound);
  double bound_node(Box& box, const OpenNode& node);
  void branch(Box& box, double bound, int depth);
  std::vector<Branching> candidates(const Box& box, double& bound);
  /// `open_bound` holds for all that has not been left out.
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
