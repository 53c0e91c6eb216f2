#pragma once

#include <memory>
#include <vector>

#include "workers/minlp/solvers/spatial/branching/candidates.hpp"

namespace tourney::workers::minlp {

/// A Parent keeps as much of a solved node as its children need.
struct Parent {
  /// Only the intervals that differ from the root's are stored.
  std::vector<BoundChange> box = {};
  WarmStart start;
  double bound = -infinity;
  Branching branching = {};
};

/// An OpenNode is one child of its parent's branching, not yet solved.
struct OpenNode {
  std::shared_ptr<const Parent> parent;
  std::size_t child = 0;
  double bound = -infinity;
  int depth = 0;
};

/// Holds the unsolved nodes in the order of a strategy. Once they fill `memory`, any strategy goes
/// depth first, which adds few more.
class OpenNodes {
 public:
  OpenNodes(Strategy::Order order, Bytes memory) : order_(order), memory_(memory) {}

  /// Adds the children of one node. The preferred child must come last.
  void add(std::vector<OpenNode> children, double incumbent);
  /// Removes and returns the next node, of which there must be one.
  OpenNode take();

  [[nodiscard]] bool empty() const { return heap_.empty() && stack_.empty(); }
  /// Returns the lowest bound of any open node, or infinity if there is none.
  [[nodiscard]] double lowest_bound() const;

 private:
  void push_heap(OpenNode node);
  void push_stack(OpenNode node);

  Strategy::Order order_;
  Bytes memory_;
  std::int64_t used_ = 0;
  std::vector<OpenNode> heap_;
  /// These nodes go before the heap's. Each comes with the lowest bound of it and those under it.
  std::vector<std::pair<OpenNode, double>> stack_;
  int plunged_ = 0;
};

}  // namespace tourney::workers::minlp
