#pragma once

#include "workers/minlp/solvers/spatial/reformulation/auxiliaries.hpp"

namespace tourney::workers::minlp {

/// Adds up an affine form in which no small number is swallowed by a large one, as 0.3 would be in
/// 1e17 (1 - x) + 0.3. What rounding takes goes into an auxiliary of its own.
class ExactSum {
 public:
  void add(double constant);
  void add(Term term) { sum_.terms.push_back(term); }
  void add(const Affine& form, double factor);

  /// Returns how far rounding in the data can have moved the constant.
  [[nodiscard]] double uncertainty() const { return uncertainty_of(size_); }
  /// Returns the sum, normalised.
  Affine total(Auxiliaries& auxiliaries) &&;

 private:
  Affine sum_;
  Affine lost_;
  double size_ = 0;
};

}  // namespace tourney::workers::minlp
