#include "workers/minlp/solvers/spatial/search/open_nodes.hpp"

#include <algorithm>
#include <cmath>

// Node selection uses a heap by bound and a stack that goes before it. Best-bound search uses only
// the heap, and depth-first search only the stack. The hybrid plunges: it stacks the preferred
// child, whose LP starts almost solved and which leads to solutions sooner, and heaps the other.

namespace tourney::workers::minlp {
namespace {

/// These estimate generously what a node, and each reference to a cut, take besides their arrays.
constexpr std::size_t node_overhead_bytes = 600;
constexpr std::size_t cut_reference_bytes = 32;
/// A plunge ends at this depth, or once its bound leaves the lowest part of the gap. Longer plunges
/// find solutions sooner, but spend nodes that do not raise the dual bound.
constexpr int max_plunge_depth = 50;
constexpr double plunge_gap_share = 0.25;

/// Orders the heap by bound. Of equal bounds the deeper node goes first, unless they are infinite,
/// where diving could go on for ever.
bool waits_longer(const OpenNode& a, const OpenNode& b) {
  if (a.bound != b.bound) return a.bound > b.bound;
  return std::isinf(a.bound) ? a.depth > b.depth : a.depth < b.depth;
}

/// Overestimates a node's memory, as if it shared nothing with its sibling.
std::int64_t bytes_of(const OpenNode& node) {
  const Parent& parent = *node.parent;
  std::size_t bytes = node_overhead_bytes + sizeof(BoundChange) * parent.box.capacity() +
                      parent.start.basis.capacity() + sizeof(double) * parent.start.point.size() +
                      cut_reference_bytes * parent.start.cuts.size();
  return static_cast<std::int64_t>(bytes + parent.start.cut_bytes);
}

}  // namespace

void OpenNodes::push_heap(OpenNode node) {
  heap_.push_back(std::move(node));
  std::ranges::push_heap(heap_, waits_longer);
}

void OpenNodes::push_stack(OpenNode node) {
  const double lowest = stack_.empty() ? node.bound : std::min(node.bound, stack_.back().second);
  stack_.emplace_back(std::move(node), lowest);
}

void OpenNodes::add(std::vector<OpenNode> children, double incumbent) {
  const bool deep = order_ == Strategy::Order::depth_first || used_ > memory_.count;
  for (OpenNode& child : children) {
    used_ += bytes_of(child);
    const double lowest = std::min(lowest_bound(), child.bound);
    const bool plunge = order_ == Strategy::Order::hybrid && &child == &children.back() &&
                        plunged_ < max_plunge_depth &&
                        child.bound - lowest <= plunge_gap_share * (incumbent - lowest);
    if (deep || plunge) {
      push_stack(std::move(child));
    } else {
      push_heap(std::move(child));
    }
  }
}

OpenNode OpenNodes::take() {
  OpenNode node;
  plunged_ = stack_.empty() ? 0 : plunged_ + 1;
  if (stack_.empty()) {
    std::ranges::pop_heap(heap_, waits_longer);
    node = std::move(heap_.back());
    heap_.pop_back();
  } else {
    node = std::move(stack_.back().first);
    stack_.pop_back();
  }
  used_ -= bytes_of(node);
  return node;
}

double OpenNodes::lowest_bound() const {
  return std::min(heap_.empty() ? infinity : heap_.front().bound,
                  stack_.empty() ? infinity : stack_.back().second);
}

}  // namespace tourney::workers::minlp
