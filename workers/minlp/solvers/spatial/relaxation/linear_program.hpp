#pragma once

#include <atomic>
#include <functional>
#include <limits>
#include <optional>
#include <span>

#include "workers/minlp/solvers/spatial/relaxation/clp_program.hpp"

namespace tourney::workers::minlp {

/// A solve may end early, with a valid bound but no point, at either of these.
struct LpLimits {
  int pivots = std::numeric_limits<int>::max();
  /// A bound beyond this is of no more use than this one.
  double cutoff = infinity;
};

/// Returns the box with bounds about `reach` away where it has none that an LP solver could use.
Box artificial_box(Box box, double reach);

/// Solves an LP over some of a reformulation's variables, starting from the last basis. No solver's
/// claims are trusted: every bound, and infeasibility too, is derived again from its multipliers.
/// Solving throws Interrupted once `stop` is raised.
class LinearProgram {
 public:
  /// `columns` lists the variables that rows and costs may use, out of `variables` in all.
  LinearProgram(std::vector<Index> columns, Index variables, const std::atomic<bool>& stop);

  void set_cost(std::span<const Term> cost) { cost_.assign(cost.begin(), cost.end()); }
  /// Replaces the rows after the first `kept`. If `basis` is empty, the new ones start as slack.
  void set_rows(Rows rows, std::size_t kept = 0, const Basis& basis = {});
  void add_rows(Rows rows) { set_rows(std::move(rows), rows_.size()); }

  /// Returns a safe lower bound on the cost in `box`. It is infinity if the LP is infeasible, and
  /// -infinity if it is unbounded or the solvers failed.
  double solve(const Box& box, LpLimits limits = {}, LpMethod method = LpMethod::dual);

  /// Tells whether the last solve ended at a vertex. An unbounded LP gives one that is far out.
  [[nodiscard]] bool has_point() const { return has_point_; }
  /// The point is indexed by variable, and is zero for those without a column.
  [[nodiscard]] const Point& point() const { return point_; }
  [[nodiscard]] const DualCertificate& certificate() const { return certificate_; }
  /// Returns the multipliers of the rows that the last point was found with.
  [[nodiscard]] std::span<const double> multipliers() const { return answer_.multipliers; }
  [[nodiscard]] const Rows& rows() const { return rows_; }
  [[nodiscard]] const std::vector<Index>& columns() const { return columns_; }
  [[nodiscard]] bool has_column(Index variable) const { return column_of_[variable] >= 0; }
  [[nodiscard]] const Basis& basis() const { return basis_; }

  /// Returns the tableau row of each of these variables that is basic, as the combination of rows
  /// that isolates it. The list is empty if the last solve needed Clp.
  [[nodiscard]] std::vector<Combination> tableau(std::span<const Index> variables);

  /// Estimates the microseconds spent so far, in a way that is the same on every machine.
  [[nodiscard]] double work() const;

 private:
  void read_solution(const Box& box);
  bool proves_infeasible(const Box& box, std::span<const double> multipliers);
  /// Returns the safe bound if it bears out the answer's status, and otherwise nothing.
  std::optional<double> confirm(const Box& box);
  /// Looks for a vertex of an artificial box, which shows where to cut or branch in an unbounded
  /// LP. The bound is still for the true box.
  void solve_artificially(const Box& box, const std::function<void(const Box&)>& solve);
  double solve_with_clp(ClpProgram& clp, const Box& box, ClpProgram::Attempt attempt);

  std::vector<Index> columns_;
  std::vector<int> column_of_;
  const std::atomic<bool>& stop_;
  Simplex simplex_;
  Rows rows_;
  std::vector<Term> cost_;
  Basis basis_;
  LpAnswer answer_;
  Point point_;
  bool has_point_ = false;
  bool has_tableau_ = false;
  DualCertificate certificate_;
  /// These count the optima whose safe bound fell short, and those of them that Clp then mended.
  int shortfalls_ = 0;
  int mended_ = 0;
  double work_ = 0;
};

}  // namespace tourney::workers::minlp
