#pragma once

#include <vector>

#include "workers/minlp/solvers/spatial/simplex/vertex.hpp"

namespace tourney::workers::minlp {

/// Moves a feasible vertex along edges that lower the cost.
class PrimalSimplex {
 public:
  explicit PrimalSimplex(Vertex& vertex) : vertex_(vertex) {}

  void begin() { weights_.assign(vertex_.program.constraints(), 1); }
  SimplexStep step();

 private:
  /// Returns the position whose release lowers the cost most steeply, or -1 at an optimum.
  [[nodiscard]] int steepest_position() const;
  /// Returns the slack constraint that ends the edge and its rate, or no constraint if the edge is
  /// at least as long as `length`. It cuts `length` down to the step to take.
  SparseEntry ratio_test(double& length) const;

  Vertex& vertex_;
  /// These estimate the squared length of the edge that leaves each held constraint.
  std::vector<double> weights_;
};

}  // namespace tourney::workers::minlp
