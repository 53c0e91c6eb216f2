#pragma once

#include <functional>

#include "workers/minlp/solvers/spatial/branching/branching.hpp"
#include "workers/minlp/solvers/spatial/search/open_nodes.hpp"

namespace tourney::workers::minlp {

/// Holds the branch-and-bound tree under one box. The search has one for the whole problem, and the
/// heuristics grow small ones on parts of it.
class Tree {
 public:
  /// This is called with each node whose relaxation has a point, and may load another relaxation.
  using Visitor = std::function<void(const Box&, const WarmStart&)>;

  /// `root` must outlive the tree, and may shrink meanwhile.
  Tree(const Model& model, Bounder& bounder, Brancher& brancher, const Strategy& strategy,
       const Box& root, Bytes memory, Visitor visit)
      : model_(model),
        problem_(bounder.problem),
        bounder_(bounder),
        relaxation_(bounder.relaxation),
        incumbent_(bounder.incumbent),
        brancher_(brancher),
        strategy_(strategy),
        root_(root),
        visit_(std::move(visit)),
        open_(strategy.nodes, memory) {}

  /// Branches on the root, whose relaxation must be solved with that bound.
  void plant(double bound);
  /// Solves the next open node, of which there must be one, and branches on it.
  void grow();

  [[nodiscard]] bool finished() const { return open_.empty(); }
  /// Returns a bound on the open nodes and on those that could not be split.
  [[nodiscard]] double lowest_bound() const {
    return std::min(open_.lowest_bound(), unsplit_bound_);
  }

 private:
  /// Sets `box` to the node's and returns its bound, with its relaxation solved.
  double bound_node(Box& box, const OpenNode& node);
  /// Tightens the box of a solved node by LPs, if that is due, and returns its new bound.
  double tighten_node(Box& box, double bound);
  /// Opens the children of a solved node, unless it can be pruned after its visit.
  void branch(Box& box, double bound, int depth);
  /// Returns branchings on integers if any is fractional, else on a set, else on operands. It may
  /// add cuts first, and raise `bound`.
  std::vector<Branching> candidates(const Box& box, double& bound);

  const Model& model_;
  const Reformulation& problem_;
  Bounder& bounder_;
  Relaxation& relaxation_;
  Incumbent& incumbent_;
  Brancher& brancher_;
  Strategy strategy_;
  const Box& root_;
  Visitor visit_;
  OpenNodes open_;
  Box box_;
  bool has_integer_operands_ = false;
  Ration obbt_;
  double obbt_work_ = 0;
  double unsplit_bound_ = infinity;
};

}  // namespace tourney::workers::minlp
