#pragma once

#include "workers/minlp/solvers/spatial/cuts/product_graph.hpp"
#include "workers/minlp/solvers/spatial/cuts/separator.hpp"

namespace tourney::workers::minlp {

/// Separates the products of a linear row and a variable's distance from one of its bounds.
class RltSeparator : public Separator {
 public:
  RltSeparator(const ProductGraph& graph, const Rows& sums, const Box& root);

  double separate(Relaxation& relaxation, const Box& box, std::vector<Inequality>& cuts) override;

 private:
  struct Pairing {
    std::shared_ptr<const Row> row;
    Index factor = 0;
    /// Each term of the row has the variable that equals its product with the factor, if any does.
    std::vector<std::optional<Index>> products;
  };

  /// Multiplies the row's distance from its lower (`row_sign` 1) or upper (-1) end by the factor's.
  /// It calls `add` with each term, and returns the constant, which is infinite if there is no cut.
  template <class Add>
  static double multiply(const Pairing& pairing, double row_sign, double factor_sign,
                         const Point& point, const Box& box, const Add& add);

  std::vector<Pairing> pairings_;
  std::size_t entries_ = 0;
};

}  // namespace tourney::workers::minlp
