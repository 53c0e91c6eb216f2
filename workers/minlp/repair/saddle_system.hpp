#pragma once

#include <algorithm>
#include <limits>
#include <memory>
#include <vector>

#include "workers/minlp/model/model.hpp"
#include "workers/minlp/repair/work_budget.hpp"

// The sparse linear algebra of a repair. Only its .cpp file includes Eigen, which is slow to
// compile.

namespace tourney::workers::minlp::repair {

/// The systems below square the condition of their rows, so they get the widest type there is.
using Wide = long double;

/// With rows of length 1, less damping than this would drown in the rounding error of Wide, or
/// would resolve angles that are only the rounding error of the slopes.
inline constexpr double min_damping =
    std::max(1e-17, 64 * static_cast<double>(std::numeric_limits<Wide>::epsilon()));

/// Solves linear systems in the matrix [P Aᵀ; A −Q], for a sparse A and positive diagonals P and Q.
/// Such a matrix has an LDLᵀ factorisation in any order, so a dense row or column of A fills
/// nothing in. Vectors hold the part for A's columns and then that for its rows.
class SaddleSystem {
 public:
  SaddleSystem(std::size_t columns, const std::vector<std::vector<Term>>& rows, WorkBudget& budget);
  ~SaddleSystem();

  /// Factorises the matrix whose `diagonal` is P and then Q. Returns false if a pivot vanishes.
  [[nodiscard]] bool factorise(const std::vector<Wide>& diagonal);
  /// Solves with the last factorisation, which must have succeeded.
  [[nodiscard]] std::vector<Wide> solve(const std::vector<Wide>& right_side) const;

 private:
  struct Factors;
  std::size_t columns_;
  WorkBudget& budget_;
  std::unique_ptr<Factors> factors_;
};

}  // namespace tourney::workers::minlp::repair
