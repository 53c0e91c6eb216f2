#include "workers/minlp/solvers/spatial/search/open_nodes.hpp"

#include <algorithm>
#include <cmath>

namespace tourney::workers::minlp {
namespace {

/// Of equal bounds the deeper goes first; but where there is no bound, diving could go on for ever.
bool waits_longer(const OpenNode& a, const OpenNode& b) {
  if (a.bound != b.bound) return a.bound > b.bound;
  return std::isinf(a.bound) ? a.depth > b.depth : a.depth < b.depth;
}

/// Too much if anything, as if it shared nothing with other nodes.
std::int64_t bytes_of(const OpenNode& node) {
  const Parent& parent = *node.parent;
  std::size_t bytes = 600 + sizeof(Narrowing) * parent.box.capacity() +
                      parent.start.basis.capacity() + sizeof(double) * parent.start.point.size() +
                      32 * parent.start.cuts.size();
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
    // A plunge goes on while its bound is in the lower part of the gap.
    const double lowest = std::min(lowest_bound(), child.bound);
    const bool plunge = order_ == Strategy::Order::hybrid && &child == &children.back() &&
                        plunged_ < 50 && child.bound - lowest <= 0.25 * (incumbent - lowest);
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
