#pragma once

#include <vector>

#include "base/values/random.hpp"
#include "workers/minlp/solvers/spatial/simplex/vertex.hpp"

namespace tourney::workers::minlp {

/// Moves a vertex towards feasibility, and keeps the signs of its multipliers optimal.
class DualSimplex {
 public:
  explicit DualSimplex(Vertex& vertex) : vertex_(vertex) {}

  /// Makes the multipliers' signs optimal, by shifting the cost or, with `flipping`, by holding
  /// constraints at their other bound. Returns false, and changes nothing, if the vertex is
  /// feasible.
  bool begin(bool flipping);
  SimplexStep step();

  /// After the step `infeasible`, this constraint with this sign, less the vertex's combination,
  /// shows why.
  [[nodiscard]] SparseEntry contradiction() const { return contradiction_; }

 private:
  /// A Breakpoint is a held constraint whose multiplier would reach zero in this step.
  struct Breakpoint {
    int position;
    double room;
    double rate;
  };

  void list_violations();
  void note_if_violated(int constraint);
  /// Returns the violated constraint with the steepest edge, or -1 if there is none.
  int most_violated();
  /// Returns the position to release, or -1 if none helps. It lists in `flips_` those that are to
  /// go to their other bound. `sign` is that of the multiplier which the violated constraint gets.
  int ratio_test(double sign, double violation, double tolerance);
  void flip();
  void set_multiplier(int position, double to);
  void move(double length);
  void update_weights(int entering, int position, double pivot);

  Vertex& vertex_;
  /// These estimate the squared length of each slack constraint's dual edge.
  std::vector<double> weights_;
  /// The list holds all violated constraints, and some that no longer are.
  std::vector<int> violated_;
  std::vector<std::uint8_t> listed_;
  std::vector<Breakpoint> breakpoints_;
  std::vector<int> flips_;
  std::vector<double> direction_;
  SparseEntry contradiction_;
  int steps_ = 0;
  Random random_{0};
};

}  // namespace tourney::workers::minlp
