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

/// A basis holds Clp's status of each column, then of each row.
using Basis = std::vector<unsigned char>;

/// Solves an LP over some of a reformulation's variables with Clp, starting from the last basis.
/// Clp's claims are never trusted: every bound, and infeasibility too, is derived again from its
/// multipliers. Adding rows or solving throws Interrupted once `stop` is raised.
class LinearProgram {
 public:
  /// `columns` lists the variables that rows and costs may use, out of `variables` in all.
  LinearProgram(std::vector<Index> columns, Index variables, const std::atomic<bool>& stop);
  ~LinearProgram();
  LinearProgram(const LinearProgram&) = delete;
  LinearProgram& operator=(const LinearProgram&) = delete;

  void set_cost(std::span<const Term> cost);
  /// Replaces the rows, which is cheap where the old and new lists start alike. If `basis` is
  /// empty, the current one is kept.
  void set_rows(const Rows& rows, const Basis& basis = {});
  void add_rows(std::span<const Rows::value_type> rows);

  enum class Method : std::uint8_t { dual, primal };
  /// Returns a safe lower bound on the cost in `box`. It is infinity if the LP is infeasible, and
  /// -infinity if it is unbounded or the solver failed.
  double solve(const Box& box, int iterations = std::numeric_limits<int>::max(),
               Method method = Method::dual);

  /// Tells whether the last solve ended at a vertex. An unbounded LP gives one that is far out.
  [[nodiscard]] bool has_point() const { return has_point_; }
  /// The point is indexed by variable, and is zero for those without a column.
  [[nodiscard]] const Point& point() const { return point_; }
  [[nodiscard]] const DualCertificate& certificate() const { return certificate_; }
  /// Returns the multipliers of the rows that the last point was found with.
  [[nodiscard]] std::span<const double> multipliers() const { return multipliers_; }
  [[nodiscard]] const Rows& rows() const { return rows_; }
  [[nodiscard]] const std::vector<Index>& columns() const { return columns_; }
  [[nodiscard]] bool has_column(Index variable) const { return column_of_[variable] >= 0; }
  [[nodiscard]] Basis basis() const;
  /// A row that does not bind has this status in a basis.
  static constexpr unsigned char slack = 1;

  /// Returns the tableau row of each of these variables that is basic, as the combination of rows
  /// that isolates it. The list is empty if Clp fails.
  [[nodiscard]] std::vector<Combination> tableau(std::span<const Index> variables) const;
  /// Estimates the microseconds spent so far, in a way that is the same on every machine.
  [[nodiscard]] double work() const { return work_; }

 private:
  /// Makes a new Clp model with the current rows and cost, as is needed after Clp has aborted.
  void start_afresh();
  /// If `reach` is finite, it stands in for the bounds that are missing.
  void set_bounds(const Box& box, double reach);
  void run(ClpSimplex& simplex, Method method);
  void read_solution(const Box& box);
  bool proves_infeasible(const Box& box, std::span<const double> multipliers);
  bool ray_proves_infeasible(const Box& box);
  /// Minimises the rows' total violation, whose multipliers may succeed where Clp's ray has failed.
  bool min_violation_proves_infeasible(const Box& box);
  /// Returns the safe bound if it bears out Clp's claimed status, and otherwise nothing.
  std::optional<double> confirm(const Box& box);

  std::vector<Index> columns_;
  std::vector<int> column_of_;
  const std::atomic<bool>& stop_;
  std::unique_ptr<ClpSimplex> simplex_;
  Rows rows_;
  std::vector<Term> cost_;
  /// Clp sees the cost divided by this power of two.
  double cost_unit_ = 1;
  std::vector<double> multipliers_;
  Point point_;
  bool has_point_ = false;
  DualCertificate certificate_;
  double work_ = 0;
};

}  // namespace tourney::workers::minlp
