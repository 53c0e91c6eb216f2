#pragma once

#include <atomic>
#include <memory>
#include <span>

#include "workers/minlp/solvers/spatial/simplex/simplex.hpp"

class ClpSimplex;

namespace tourney::workers::minlp {

/// Holds one LP in Clp, which takes over where the search's own simplex method fails.
class ClpProgram {
 public:
  /// `column_of` gives each variable's column. The arguments must outlive the program.
  ClpProgram(std::span<const Index> columns, std::span<const int> column_of, const Rows& rows,
             std::span<const Term> cost, const std::atomic<bool>& stop);
  ~ClpProgram();
  ClpProgram(const ClpProgram&) = delete;
  ClpProgram& operator=(const ClpProgram&) = delete;

  struct Attempt {
    LpMethod method = LpMethod::dual;
    int max_pivots = 0;
    /// An exacting attempt does without scaling, and asks for smaller errors in the reduced costs.
    bool exacting = false;
  };
  /// Solves from `basis`, and updates it. A contradiction may come with either sign.
  LpAnswer solve(const Box& box, const Attempt& attempt, Basis& basis);
  /// Returns the multipliers that minimise the rows' total violation in the box of the last solve.
  /// They may prove infeasibility where that solve's own have failed.
  std::vector<double> least_violation();

  /// Estimates the microseconds spent so far, in a way that is the same on every machine.
  [[nodiscard]] double work() const { return work_; }

 private:
  void load();
  /// Returns false if Clp aborted, after which that model must not be used again.
  bool run(ClpSimplex& simplex, LpMethod method);

  std::span<const Index> columns_;
  std::span<const int> column_of_;
  const Rows& rows_;
  std::span<const Term> cost_;
  const std::atomic<bool>& stop_;
  std::unique_ptr<ClpSimplex> simplex_;
  /// Clp sees the cost divided by this power of two.
  double cost_unit_ = 1;
  double work_ = 0;
};

}  // namespace tourney::workers::minlp
