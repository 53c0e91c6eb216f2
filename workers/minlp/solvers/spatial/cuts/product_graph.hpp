#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "workers/minlp/solvers/spatial/reformulation/reformulation.hpp"

namespace tourney::workers::minlp {

/// A ProductGraph joins two variables if an auxiliary equals their product. A square is a loop.
class ProductGraph {
 public:
  struct Edge {
    Index other = 0;
    Index product = 0;
  };

  explicit ProductGraph(const Reformulation& problem) : problem_(problem), edges_(problem.size()) {
    for (Index auxiliary = problem.originals; auxiliary < problem.size(); ++auxiliary) {
      const Definition& definition = problem.definitions[auxiliary];
      if (definition.operation != Operation::product && !definition.is_square()) continue;
      edges_[definition.left()].push_back({definition.right(), auxiliary});
      if (definition.left() != definition.right())
        edges_[definition.right()].push_back({definition.left(), auxiliary});
    }
    for (std::vector<Edge>& edges : edges_) std::ranges::sort(edges, {}, &Edge::other);
  }

  [[nodiscard]] const std::vector<Edge>& edges(Index variable) const { return edges_[variable]; }

  /// Returns a variable that equals the product in `box`, if there is one. A binary is its own
  /// square.
  [[nodiscard]] std::optional<Index> product(Index left, Index right, const Box& box) const {
    if (left == right && problem_.integer[left] && Interval{0, 1}.contains(box[left])) return left;
    const auto found = std::ranges::lower_bound(edges_[left], right, {}, &Edge::other);
    return found != edges_[left].end() && found->other == right ? std::optional(found->product)
                                                                : std::nullopt;
  }

 private:
  const Reformulation& problem_;
  std::vector<std::vector<Edge>> edges_;
};

}  // namespace tourney::workers::minlp
