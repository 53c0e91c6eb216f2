#pragma once

#include <atomic>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>

#include "workers/minlp/solvers/spatial/cuts/mir_and_gomory.hpp"

class ClpSimplex;

namespace tourney::workers::minlp {

/// Clp's status of each column, then of each row.
using Basis = std::vector<unsigned char>;

/// An LP over some of a reformulation's variables, solved by Clp from the last basis. Clp's word is
/// never taken: every bound, and infeasibility too, is proven again from its multipliers.
class LinearProgram {
 public:
  LinearProgram(std::vector<Index> columns, Index variables, const std::atomic<bool>& stop);
  ~LinearProgram();
  LinearProgram(const LinearProgram&) = delete;
  LinearProgram& operator=(const LinearProgram&) = delete;

  void set_cost(std::span<const Term> cost);
  /// An empty basis keeps the one there is.
  void set_rows(const Rows& rows, const Basis& basis = {});
  void add_rows(std::span<const Rows::value_type> rows);

  enum class Method : std::uint8_t { dual, primal };
  /// A lower bound on the cost in `box`: infinity if it is infeasible, and -infinity if it is
  /// unbounded or the solver failed.
  double solve(const Box& box, int iterations = std::numeric_limits<int>::max(),
               Method method = Method::dual);

  /// Whether the last solve ended at a vertex. An unbounded LP gives one that is far out.
  [[nodiscard]] bool has_point() const { return has_point_; }
  /// By variable; those without a column are zero.
  [[nodiscard]] const Point& point() const { return point_; }
  [[nodiscard]] const DualProof& proof() const { return proof_; }
  /// Of the rows that the last point was found with.
  [[nodiscard]] std::span<const double> multipliers() const { return multipliers_; }
  [[nodiscard]] const Rows& rows() const { return rows_; }
  [[nodiscard]] const std::vector<Index>& columns() const { return columns_; }
  [[nodiscard]] bool has_column(Index variable) const { return column_of_[variable] >= 0; }
  [[nodiscard]] Basis basis() const;
  /// The status of a row that does not bind.
  static constexpr unsigned char slack = 1;

  /// For each of these variables that is basic, the combination of rows that isolates it.
  [[nodiscard]] std::vector<Combination> tableau(std::span<const Index> variables) const;
  /// An estimate of the microseconds spent, which is the same on every machine.
  [[nodiscard]] double work() const { return work_; }

 private:
  /// Makes Clp's model, with the rows and the cost that there are.
  void start_afresh();
  void set_bounds(const Box& box, double reach);
  void run(ClpSimplex& simplex, Method method);
  void read_solution(const Box& box);
  bool proves_infeasible(const Box& box, std::span<const double> multipliers);
  bool ray_proves_infeasible(const Box& box);
  bool least_violation_proves_infeasible(const Box& box);
  /// Nothing if the answer is in doubt.
  std::optional<double> confirm(const Box& box);

  std::vector<Index> columns_;
  std::vector<int> column_of_;
  const std::atomic<bool>& stop_;
  std::unique_ptr<ClpSimplex> simplex_;
  Rows rows_;
  std::vector<Term> cost_;
  /// What 1 stands for in the cost that Clp sees.
  double cost_unit_ = 1;
  std::vector<double> multipliers_;
  Point point_;
  bool has_point_ = false;
  DualProof proof_;
  double work_ = 0;
};

}  // namespace tourney::workers::minlp
