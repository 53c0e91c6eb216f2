#pragma once

#include <atomic>
#include <span>
#include <vector>

#include "workers/minlp/solvers/spatial/simplex/dual_simplex.hpp"
#include "workers/minlp/solvers/spatial/simplex/primal_simplex.hpp"

namespace tourney::workers::minlp {

/// An LpAnswer is what an LP solver claims, in true units. Nothing in it is to be trusted.
struct LpAnswer {
  enum class Status : std::uint8_t { optimal, infeasible, unbounded, cut_off, unfinished, failed };
  Status status = Status::failed;
  double cost = 0;
  /// There is a value for each column, and a multiplier for each row. The multipliers of an
  /// infeasible LP add its rows up to a contradiction.
  std::vector<double> values = {};
  std::vector<double> multipliers = {};
};

/// A solve with the method `primal` starts from a feasible vertex, if the basis gives one, and a
/// solve with `dual` from optimal multipliers.
enum class LpMethod : std::uint8_t { dual, primal };

/// Solves the LPs of a branch and bound, each of which is a few pivots away from a known basis. A
/// general LP solver spends most of such a solve on setting itself up. This one only needs to be
/// quick and usually right, since its answers are checked.
class Simplex {
 public:
  explicit Simplex(const std::atomic<bool>& stop) : vertex_(stop) {}
  Simplex(const Simplex&) = delete;
  Simplex& operator=(const Simplex&) = delete;

  /// Starts over; see ScaledProgram::assign.
  void load(std::span<const Index> columns, const Rows& rows, std::span<const Term> cost,
            const Box& box, const Basis& basis);

  /// Pivots until the LP is solved, the count of pivots since loading reaches `max_pivots`, or the
  /// dual method has passed `cutoff`. It may then be called again. It updates `basis`, and in
  /// `answer` the values of the columns that are not fixed.
  void solve(LpMethod method, int max_pivots, double cutoff, Basis& basis, LpAnswer& answer);

  /// Returns, for each of these columns that is basic, the multipliers of the rows that isolate it.
  [[nodiscard]] std::vector<Combination> tableau(std::span<const int> columns);

  /// Returns the number of matrix entries that were read so far, as a measure of the work.
  [[nodiscard]] double effort() const { return vertex_.effort; }

 private:
  LpAnswer::Status pivot(LpMethod method, int max_pivots, double cutoff);
  /// Tells whether the held rows, computed afresh, are at their bounds.
  [[nodiscard]] bool accurate() const;
  /// Returns a constraint's multiplier in true units and with the index of its row, which is
  /// negative if it is the bound of a column.
  [[nodiscard]] SparseEntry true_multiplier(int constraint, double multiplier) const;

  Vertex vertex_;
  DualSimplex dual_{vertex_};
  PrimalSimplex primal_{vertex_};
  int columns_ = 0;
  int pivots_ = 0;
};

}  // namespace tourney::workers::minlp
