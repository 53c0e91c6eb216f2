#include "workers/minlp/solvers/spatial/simplex/factorisation.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

// A left-looking sparse LU factorisation (Gilbert and Peierls, 1988), updated in product form
// (Dantzig and Orchard-Hays, 1954). A simplex basis is nearly triangular, so columns and rows with
// one entry go first, as in Suhl and Suhl (1990), and the shortest column goes first of the rest.

namespace tourney::workers::minlp {
namespace {

/// A pivot is at least this share of the largest candidate, which keeps the factors from growing.
constexpr double pivot_threshold = 0.05;
/// The columns are scaled to about 1, so one with no larger pivot depends on the others.
constexpr double min_lu_pivot = 1e-11;
/// Smaller numbers are what rounding leaves of zero, and would only fill the factors.
constexpr double lu_drop_tolerance = 1e-14;
/// This stands for a zero that is already listed among the nonzeros.
constexpr double listed_zero = 1e-100;
/// Longer columns all count as equally long when the shortest is looked for.
constexpr int longest_counted_column = 32;
/// Errors grow with each replacement, so their number is limited.
constexpr int max_replacements = 100;
/// Every solve reads all the replacements' entries. Once they are this many times those of the LU
/// factors, factorising again is cheaper.
constexpr int max_eta_growth = 3;
constexpr int bits_per_word = 64;

/// Divides an entry of `dense` by its pivot, whose inverse is given, and takes that multiple of one
/// of a factor's vectors from the others.
inline void eliminate(const SparseVectors& factor, int vector, SparseEntry pivot,
                      std::vector<double>& dense) {
  double& value = dense[pivot.index];
  value = std::abs(value) > lu_drop_tolerance ? value * pivot.value : 0;
  if (value != 0) factor.add_to(dense, vector, -value);
}

}  // namespace

void Factorisation::count_kernel(const SparseVectors& vectors, int dimension) {
  kernel_columns_.clear();
  column_counts_.clear();
  columns_by_count_.resize(longest_counted_column + 1);
  for (std::vector<int>& list : columns_by_count_) list.clear();
  for (const int vector : kernel_) {
    for (const auto& [row, value] : vectors[vector]) {
      if (row_counts_[row] < 0) continue;
      kernel_columns_.push(row, value);
      ++row_counts_[row];
    }
    const auto count = static_cast<int>(kernel_columns_.open().size());
    columns_by_count_[std::min(count, longest_counted_column)].push_back(kernel_columns_.size());
    column_counts_.push_back(count);
    kernel_columns_.close();
  }
  kernel_rows_.transpose(kernel_columns_, dimension);
  singleton_rows_.clear();
  for (int row = 0; row < dimension; ++row) {
    if (row_counts_[row] == 1) singleton_rows_.push_back(row);
  }
}

int Factorisation::next_column(int& row) {
  const auto with_count = [&](int count) {
    for (std::vector<int>& list = columns_by_count_[count]; !list.empty();) {
      const int column = list.back();
      list.pop_back();
      if (column_counts_[column] >= 0) return column;
    }
    return -1;
  };
  if (const int column = with_count(1); column >= 0) return column;
  while (!singleton_rows_.empty()) {
    const int singleton = singleton_rows_.back();
    singleton_rows_.pop_back();
    if (row_counts_[singleton] != 1) continue;
    for (const SparseEntry& entry : kernel_rows_[singleton]) {
      if (column_counts_[entry.index] < 0) continue;
      row = singleton;
      return entry.index;
    }
  }
  // A column with no entries left can still have fill to pivot on.
  for (int count = 0;; ++count) {
    if (const int column = with_count(count); column >= 0) return column;
  }
}

void Factorisation::apply_lower(std::span<const SparseEntry> column) {
  auto first = static_cast<int>(pending_.size());
  int last = -1;
  const auto add = [&](int row, double value) {
    if (work_[row] == 0) {
      touched_.push_back(row);
      if (const int step = lower_of_row_[row]; step >= 0) {
        pending_[step / bits_per_word] |= std::uint64_t{1} << step % bits_per_word;
        first = std::min(first, step / bits_per_word);
        last = std::max(last, step / bits_per_word);
      }
    }
    const double sum = work_[row] + value;
    work_[row] = sum == 0 ? listed_zero : sum;
  };
  for (const auto& [row, value] : column) add(row, value);
  // A step only reaches the rows of later steps, so one pass over the set bits is enough.
  for (int word = first; word <= last; ++word) {
    while (pending_[word] != 0) {
      const int step = word * bits_per_word + std::countr_zero(pending_[word]);
      pending_[word] &= pending_[word] - 1;
      const double factor = work_[lower_pivots_[step]];
      if (std::abs(factor) < lu_drop_tolerance) continue;
      for (const auto& [row, value] : lower_[step]) add(row, -factor * value);
    }
  }
}

int Factorisation::choose_pivot() const {
  double largest = 0;
  for (const int row : touched_) {
    if (row_counts_[row] >= 0) largest = std::max(largest, std::abs(work_[row]));
  }
  int best = -1;
  const double least = std::max(min_lu_pivot, pivot_threshold * largest);
  for (const int row : touched_) {
    if (row_counts_[row] < 0 || std::abs(work_[row]) < least) continue;
    if (best < 0 || row_counts_[row] < row_counts_[best] ||
        (row_counts_[row] == row_counts_[best] && std::abs(work_[row]) > std::abs(work_[best]))) {
      best = row;
    }
  }
  return best;
}

void Factorisation::store_column(int pivot) {
  const double inverse = 1 / work_[pivot];
  for (const int row : touched_) {
    if (row == pivot || std::abs(work_[row]) < lu_drop_tolerance) continue;
    if (row_counts_[row] < 0) {
      upper_.push(row, work_[row]);
    } else {
      lower_.push(row, work_[row] * inverse);
    }
  }
  upper_.close();
  row_at_.push_back(pivot);
  inverse_pivots_.push_back(inverse);
  if (lower_.open().empty()) return;
  lower_of_row_[pivot] = lower_.size();
  lower_pivots_.push_back(pivot);
  lower_.close();
}

void Factorisation::retire(int column, int row) {
  column_counts_[column] = -1;
  if (row >= 0) {
    row_counts_[row] = -1;
    for (const SparseEntry& entry : kernel_rows_[row]) {
      int& count = column_counts_[entry.index];
      if (count > 0 && --count < longest_counted_column)
        columns_by_count_[count].push_back(entry.index);
    }
  }
  for (const SparseEntry& entry : kernel_columns_[column]) {
    int& count = row_counts_[entry.index];
    if (count > 0 && --count == 1) singleton_rows_.push_back(entry.index);
  }
}

void Factorisation::factorise(const SparseVectors& vectors, int dimension, std::vector<int>& chosen,
                              const std::atomic<bool>& stop) {
  for (SparseVectors* const factor : {&lower_, &upper_, &etas_}) factor->clear();
  for (std::vector<int>* const list : {&row_at_, &lower_pivots_, &kernel_}) list->clear();
  eta_pivots_.clear();
  row_counts_.assign(dimension, 0);
  lower_of_row_.assign(dimension, -1);
  work_.assign(dimension, 0);
  touched_.clear();
  pending_.assign(dimension / bits_per_word + 1, 0);
  for (const int vector : chosen) {
    (vector < dimension ? row_at_ : kernel_).push_back(vector);
    if (vector < dimension) row_counts_[vector] = -1;
  }
  count_kernel(vectors, dimension);

  chosen = row_at_;
  units_ = static_cast<int>(row_at_.size());
  inverse_pivots_.assign(units_, 1);
  for (int unit = 0; unit < units_; ++unit) upper_.close();
  // Until fill can occur, the counts are exact, and a row's only entry is a safe pivot.
  bool triangular = true;
  for (std::size_t left = kernel_.size(); left > 0; --left) {
    throw_if_stopped(stop);
    int row = -1;
    const int column = next_column(row);
    triangular = triangular && (row >= 0 || column_counts_[column] == 1);
    apply_lower(vectors[kernel_[column]]);
    if (!triangular || row < 0 || std::abs(work_[row]) < min_lu_pivot) {
      triangular = triangular && row < 0;
      row = choose_pivot();
    }
    if (row >= 0) {
      store_column(row);
      chosen.push_back(kernel_[column]);
    }
    retire(column, row);
    for (const int touched : touched_) work_[touched] = 0;
    touched_.clear();
  }
  for (int row = 0; row < dimension; ++row) {
    if (row_counts_[row] < 0) continue;
    chosen.push_back(row);
    row_at_.push_back(row);
    inverse_pivots_.push_back(1);
    upper_.close();
  }
  number_by_position();
}

void Factorisation::number_by_position() {
  position_of_.resize(row_at_.size());
  for (int position = 0; position < upper_.size(); ++position)
    position_of_[row_at_[position]] = position;
  lower_.renumber(position_of_);
  upper_.renumber(position_of_);
  for (int& pivot : lower_pivots_) pivot = position_of_[pivot];
  upper_rows_.transpose(upper_, upper_.size(), units_);
}

void Factorisation::solve(std::vector<double>& dense) const {
  for (int step = 0; step < lower_.size(); ++step) {
    const double factor = dense[lower_pivots_[step]];
    if (std::abs(factor) > lu_drop_tolerance) lower_.add_to(dense, step, -factor);
  }
  for_each_nonzero_downwards(dense, units_, [&](int position) {
    eliminate(upper_, position, {position, inverse_pivots_[position]}, dense);
  });
  for (int step = 0; step < etas_.size(); ++step) eliminate(etas_, step, eta_pivots_[step], dense);
}

void Factorisation::solve_transposed(std::vector<double>& dense) const {
  for (int step = etas_.size(); step-- > 0;) {
    const auto [position, inverse] = eta_pivots_[step];
    dense[position] = (dense[position] - etas_.dot(step, dense)) * inverse + 0.0;
  }
  for_each_nonzero(dense, [&](int position) {
    eliminate(upper_rows_, position, {position, inverse_pivots_[position]}, dense);
  });
  for (int step = lower_.size(); step-- > 0;) dense[lower_pivots_[step]] -= lower_.dot(step, dense);
}

void Factorisation::replace(int position, std::span<const SparseEntry> solved) {
  for (const auto& [index, value] : solved) {
    if (index == position) {
      eta_pivots_.push_back({position, 1 / value});
    } else {
      etas_.push(index, value);
    }
  }
  etas_.close();
}

bool Factorisation::worn() const {
  const auto rows = static_cast<int>(work_.size());
  return etas_.size() >= max_replacements ||
         etas_.entries() > max_eta_growth * (lower_.entries() + upper_.entries() + rows);
}

}  // namespace tourney::workers::minlp
