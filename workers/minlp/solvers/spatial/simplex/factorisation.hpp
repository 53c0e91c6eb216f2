#pragma once

#include <cstdint>
#include <vector>

#include "workers/minlp/solvers/spatial/reformulation/interruption.hpp"
#include "workers/minlp/solvers/spatial/simplex/sparse_vectors.hpp"

namespace tourney::workers::minlp {

/// Solves systems with a sparse square matrix whose columns are replaced one at a time.
class Factorisation {
 public:
  /// Factorises the matrix whose columns are the `chosen` vectors. The first `dimension` vectors
  /// must be the unit vectors. `chosen` comes back in the order of the matrix's columns: without
  /// those that depend on others, and filled up with unit vectors. It throws Interrupted once
  /// `stop` is raised.
  void factorise(const SparseVectors& vectors, int dimension, std::vector<int>& chosen,
                 const std::atomic<bool>& stop = never_stop);

  /// The rows are in the order of their pivots. These give a row's position, and the reverse.
  [[nodiscard]] int position_of(int row) const { return position_of_[row]; }
  [[nodiscard]] int row_at(int position) const { return row_at_[position]; }

  /// Each overwrites a right-hand side with the solution, both by position.
  void solve(std::vector<double>& dense) const;
  void solve_transposed(std::vector<double>& dense) const;

  /// Replaces the column at `position`. `solved` holds the nonzeros that `solve` gave for the new
  /// one.
  void replace(int position, std::span<const SparseEntry> solved);

  /// Tells whether so many columns were replaced that factorising again would pay.
  [[nodiscard]] bool worn() const;
  [[nodiscard]] int replacements() const { return etas_.size(); }
  /// Every transposed solve reads this many entries, however sparse it is.
  [[nodiscard]] int update_entries() const { return lower_.entries() + etas_.entries(); }
  [[nodiscard]] int entries() const {
    return lower_.entries() + upper_.entries() + etas_.entries();
  }

 private:
  /// Counts the entries of the columns that are not unit vectors, in the rows that are left.
  void count_kernel(const SparseVectors& vectors, int dimension);
  /// Returns the kernel's column to eliminate next. If it must pivot on one row, sets `row` to
  /// that.
  int next_column(int& row);
  /// Puts the column into `work_`, with all earlier eliminations applied.
  void apply_lower(std::span<const SparseEntry> column);
  /// Returns a stable pivot in `work_` that causes little fill, or -1 if there is none.
  [[nodiscard]] int choose_pivot() const;
  /// Moves `work_` into the factors.
  void store_column(int pivot);
  /// Takes a column, and the row of its pivot if it has one, out of the counts.
  void retire(int column, int row);
  void number_by_position();

  std::vector<int> position_of_;
  std::vector<int> row_at_;
  /// The unit vectors come first. Each later position has a pivot, and a column of `upper_`.
  int units_ = 0;
  std::vector<double> inverse_pivots_;
  SparseVectors upper_;
  SparseVectors upper_rows_;
  /// Only the steps with entries below their pivot have a column here.
  SparseVectors lower_;
  std::vector<int> lower_pivots_;
  /// Each replacement adds one factor.
  SparseVectors etas_;
  std::vector<SparseEntry> eta_pivots_;

  // The rest is scratch space for `factorise`.
  std::vector<int> kernel_;
  SparseVectors kernel_columns_;
  SparseVectors kernel_rows_;
  /// A count is negative once its column or row is eliminated.
  std::vector<int> column_counts_;
  std::vector<int> row_counts_;
  /// Columns are listed again whenever their count falls, so these lists hold outdated entries.
  std::vector<std::vector<int>> columns_by_count_;
  std::vector<int> singleton_rows_;
  std::vector<int> lower_of_row_;
  std::vector<double> work_;
  std::vector<int> touched_;
  std::vector<std::uint64_t> pending_;
};

}  // namespace tourney::workers::minlp
