#pragma once

#include <memory>
#include <vector>

#include "workers/minlp/solvers/spatial/branching/candidates.hpp"

namespace tourney::workers::minlp {

/// A solved node, as far as its children need it.
struct Parent {
  /// Where its box is smaller than the root's.
  std::vector<Narrowing> box = {};
  WarmStart start;
  double bound = -infinity;
  Branching branching = {};
};

struct OpenNode {
  std::shared_ptr<const Parent> parent;
  std::size_t child = 0;
  double bound = -infinity;
  int depth = 0;
};

/// The nodes that wait, in the order of a strategy. Once they fill `memory`, any strategy goes
/// depth first, which adds few more.
class OpenNodes {
 public:
  OpenNodes(Strategy::Order order, Bytes memory) : order_(order), memory_(memory) {}

  /// The children of one node, the one to look at first last.
  void add(std::vector<OpenNode> children, double incumbent);
  OpenNode take();

  [[nodiscard]] bool empty() const { return heap_.empty() && stack_.empty(); }
  /// Infinite if there is none.
  [[nodiscard]] double lowest_bound() const;

 private:
  void push_heap(OpenNode node);
  void push_stack(OpenNode node);

  Strategy::Order order_;
  Bytes memory_;
  std::int64_t used_ = 0;
  std::vector<OpenNode> heap_;
  /// These go first. Each comes with the lowest bound of it and those under it.
  std::vector<std::pair<OpenNode, double>> stack_;
  int plunged_ = 0;
};

}  // namespace tourney::workers::minlp
