#pragma once

#include "workers/minlp/solvers/spatial/cuts/product_graph.hpp"
#include "workers/minlp/solvers/spatial/cuts/separator.hpp"

namespace tourney::workers::minlp {

/// Separates the cuts that say that the square of a linear form is not negative. It needs groups of
/// variables whose squares and products all have auxiliaries.
class EigenvalueSeparator : public Separator {
 public:
  EigenvalueSeparator(const Reformulation& problem, const ProductGraph& graph, const Box& root);

  double separate(Relaxation& relaxation, const Box& box, std::vector<Inequality>& cuts) override;

 private:
  struct Group {
    std::vector<Index> variables;
    /// This is the square matrix of their products, by rows.
    std::vector<Index> products;
  };
  std::vector<Group> groups_;
};

}  // namespace tourney::workers::minlp
