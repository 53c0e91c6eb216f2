#pragma once

#include "workers/minlp/solvers/spatial/cuts/product_graph.hpp"
#include "workers/minlp/solvers/spatial/cuts/separator.hpp"

namespace tourney::workers::minlp {

/// Separates the cuts that cycles of products give, such as x y, y z and z x. Each product alone
/// can be at its envelope, but not all those of a cycle at once.
class OddCycleSeparator : public Separator {
 public:
  OddCycleSeparator(const Reformulation& problem, const ProductGraph& graph);

  double separate(Relaxation& relaxation, const Box& box, std::vector<Inequality>& cuts) override;

 private:
  /// A Link is a product between two of the vertices.
  struct Link {
    Index from = 0;
    Index to = 0;
    Index product = 0;
    /// With both ends scaled to [0, 1], this is how much they differ by the LP's product. It is
    /// negative if the link cannot be used in this box.
    double difference = 0;
  };
  /// A walk is at the state 2 v + p if it has reached vertex v over a number of crossings with
  /// parity p.
  struct Visit {
    double distance = infinity;
    Index previous = 0;
    Index link = 0;
  };

  /// Adds a multiple of the link's difference, as a form in the variables, to `room`.
  void add_difference(const Link& link, double factor, const Box& box, Affine& room) const;
  /// Measures the links, and adds the McCormick planes that they violate.
  void measure(const Point& point, const Box& box, std::vector<Inequality>& cuts);
  /// Finds the shortest odd walk from a vertex back to it, and returns a state half way round.
  std::optional<Index> shortest_odd_walk(Index vertex);

  const Reformulation& problem_;
  /// These variables lie on cycles.
  std::vector<Index> vertices_;
  std::vector<Link> links_;
  std::vector<std::vector<Index>> links_at_;
  std::vector<Visit> visits_;
  std::vector<Index> visited_;
  /// Each round goes on from the vertex where the last one stopped.
  Index next_vertex_ = 0;
  std::size_t steps_ = 0;
};

}  // namespace tourney::workers::minlp
