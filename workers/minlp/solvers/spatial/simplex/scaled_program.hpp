#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "workers/minlp/solvers/spatial/relaxation/duality.hpp"
#include "workers/minlp/solvers/spatial/simplex/sparse_vectors.hpp"

namespace tourney::workers::minlp {

/// A column or row is either slack, which is to say basic, or held at a value. If it is held
/// between its bounds, that value is as near zero as may be. `anywhere` leaves the choice to the
/// solver. The numbers are Clp's codes.
enum class Hold : std::uint8_t { anywhere = 0, slack = 1, upper = 2, lower = 3, between = 4 };

/// A basis has an entry for each column, then for each row.
using Basis = std::vector<Hold>;

/// This is an LP as the simplex method sees it: scaled by powers of two, and without the columns
/// that are fixed and the rows that cannot bind. The columns' bounds and the rows are all alike
/// constraints, each a range for the product of a normal vector and the point.
struct ScaledProgram {
  /// This many columns are left, and their constraints come first.
  int dimension = 0;
  SparseVectors normals;
  /// This lists the rows' entries by column.
  SparseVectors by_column;
  /// These lists may be longer than that of the normals.
  Box ranges;
  /// A constraint counts as satisfied within its tolerance.
  std::vector<double> tolerances;
  /// A constraint has this position in the basis, and its values are the true ones over its unit.
  std::vector<int> origins;
  std::vector<double> units;
  /// The true cost is `cost_unit` times this one, plus that of the fixed columns.
  std::vector<SparseEntry> cost;
  double cost_unit = 1;
  double fixed_cost = 0;

  [[nodiscard]] int constraints() const { return normals.size(); }

  /// Starts over with the LP on these `columns`, which are variables of `box`. What is left out
  /// keeps its place in the basis, so a fixed column stays if it is slack and a row if it is not.
  void assign(std::span<const Index> columns, const Rows& rows, std::span<const Term> true_cost,
              const Box& box, const Basis& basis);

 private:
  /// Chooses each variable's unit, once, so that the coefficients come near 1.
  void choose_units(const Rows& rows, std::size_t variables);
  /// `size` is that of the fixed terms that were taken from the range.
  void add_constraint(int origin, Interval range, double unit, double size);
  void add_row(int origin, const Row& row, bool slack);

  /// A variable that is left out has no column, and a range of one point.
  struct Place {
    int column = -1;
    double unit = 1;
    Interval range;
  };
  std::vector<Place> places_;
};

/// Returns an interval around `range` that has no finite end beyond `largest`.
inline Interval within_reach(Interval range, double largest) {
  return {range.lower < -largest ? -infinity : std::min(range.lower, largest),
          range.upper > largest ? infinity : std::max(range.upper, -largest)};
}

/// A row adds up many columns, so its bounds may be larger than theirs.
inline constexpr double largest_lp_row_bound = 1e4 * largest_lp_bound;

}  // namespace tourney::workers::minlp
