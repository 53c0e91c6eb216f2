#pragma once

#include <span>
#include <vector>

#include "workers/minlp/solvers/spatial/relaxation/duality.hpp"

namespace tourney::workers::minlp {

/// A Lagrangian is a cost less multiples of rows, kept with more digits than the LP solver has.
class Lagrangian {
 public:
  /// Starts over with these multipliers. The rows and the cost must outlive all later calls.
  void assign(const Rows& rows, std::span<const double> multipliers, std::span<const Term> cost,
              std::size_t variables);

  /// Fills `certificate` with the minimum on the box, rounded down; see `prove_bound`.
  void minimise(const Box& box, std::span<const double> point, DualCertificate& certificate) const;

  /// An LP solver leaves errors in reduced costs that should be zero, and times a distant bound
  /// those ruin the dual bound. This moves the multipliers to make them zero. It returns false if
  /// there is no such error, or one too large to mend.
  bool polish(const Box& box);

 private:
  using Precise = long double;

  struct Multiple {
    const Row* row;
    Precise multiplier;
  };

  struct ReducedCost {
    Precise rate = 0;
    /// The absolute values of the addends add up to this.
    double size = 0;
    /// The rounding error of `rate` is at most this.
    double error = 0;

    void add(Precise addend);
    /// Tells whether a distant end of `range` is the cheaper one, by more than rounding.
    [[nodiscard]] bool leads_far(Interval range) const;
  };

  /// Computes the reduced costs afresh from the multipliers.
  void add_up();
  /// Moves multipliers so that the variable's reduced cost vanishes. `column` has its coefficients,
  /// indexed by position in `multiples_`. Multipliers up to `noise` may be dropped.
  void cancel(Index variable, const std::vector<Term>& column, Interval range, double noise);

  std::span<const Term> cost_;
  std::vector<Multiple> multiples_;
  std::vector<ReducedCost> reduced_;
};

}  // namespace tourney::workers::minlp
