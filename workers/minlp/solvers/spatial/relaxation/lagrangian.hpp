#pragma once

#include <span>
#include <vector>

#include "workers/minlp/solvers/spatial/relaxation/duality.hpp"

namespace tourney::workers::minlp {

/// A cost less multiples of rows, with more digits than the LP solver has.
class Lagrangian {
 public:
  /// It refers to the rows and the cost from then on.
  void assign(const Rows& rows, std::span<const double> multipliers, std::span<const Term> cost,
              std::size_t variables);

  /// Its least value on the box; see `prove_bound`.
  void minimise(const Box& box, std::span<const double> point, DualProof& proof) const;

  /// An LP solver leaves errors in reduced costs that should be zero, and times a distant bound
  /// those ruin the proof. This moves the multipliers to make them zero. False if it moved none.
  bool polish(const Box& box);

 private:
  using Precise = long double;

  struct Multiple {
    const Row* row;
    Precise multiplier;
  };

  struct ReducedCost {
    Precise rate = 0;
    /// The sum of the absolute values that went into it.
    double size = 0;
    /// A bound on the error of adding them up.
    double error = 0;

    void add(Precise addend);
    /// Whether a distant end of `range` may be the cheaper one, by more than rounding.
    [[nodiscard]] bool leads_far(Interval range) const;
  };

  void add_up();
  /// `column` has the variable's coefficients, by their place among the multiples.
  void cancel(Index variable, const std::vector<Term>& column, Interval range, double noise);

  std::span<const Term> cost_;
  std::vector<Multiple> multiples_;
  std::vector<ReducedCost> reduced_;
};

}  // namespace tourney::workers::minlp
