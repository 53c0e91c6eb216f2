#include "workers/minlp/repair/saddle_system.hpp"

#include <Eigen/SparseCholesky>

// The matrix is quasi-definite (Vanderbei, 1995), so it is ordered once, by approximate minimum
// degree, and factorised without pivoting each time that its diagonal changes.

namespace tourney::workers::minlp::repair {
namespace {

using WideMatrix = Eigen::SparseMatrix<Wide>;
using WideVector = Eigen::Matrix<Wide, Eigen::Dynamic, 1>;

/// Finding an order costs about this many visits for each entry.
constexpr double ordering_visits = 5;

/// Returns the multiplications in factorising a matrix, given its upper triangle. Eigen would
/// allocate the factor before it told its size, so the count walks the elimination tree, and is
/// charged as it grows: a factor that is too large is refused at once.
double charge_factorisation(const WideMatrix& upper, WorkBudget& budget) {
  const auto size = static_cast<int>(upper.cols());
  std::vector<int> parent(size, -1);
  std::vector<int> seen_from(size, -1);
  std::vector<int> entries(size, 0);
  double total = 0;
  for (int column = 0; column < size; ++column) {
    seen_from[column] = column;
    double work = 0;
    for (WideMatrix::InnerIterator entry(upper, column); entry; ++entry) {
      for (int node = entry.index(); seen_from[node] != column; node = parent[node]) {
        if (parent[node] < 0) parent[node] = column;
        seen_from[node] = column;
        work += WorkBudget::visit + entries[node]++;
      }
    }
    budget.spend(work);
    total += work;
  }
  return total;
}

}  // namespace

struct SaddleSystem::Factors {
  /// This gives the index of each row and column in `upper`.
  Eigen::PermutationMatrix<Eigen::Dynamic> order;
  WideMatrix upper;
  Eigen::SimplicialLDLT<WideMatrix, Eigen::Upper, Eigen::NaturalOrdering<int>> ldlt;
  double work = 0;
};

SaddleSystem::SaddleSystem(std::size_t columns, const std::vector<std::vector<Term>>& rows,
                           WorkBudget& budget)
    : columns_(columns), budget_(budget), factors_(std::make_unique<Factors>()) {
  const auto size = static_cast<int>(columns + rows.size());
  std::vector<Eigen::Triplet<Wide>> entries;
  entries.reserve(size);
  for (int index = 0; index < size; ++index) entries.emplace_back(index, index, 1);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (const Term& term : rows[row]) {
      entries.emplace_back(term.variable, static_cast<int>(columns + row), term.coefficient);
    }
  }
  budget.spend(ordering_visits * WorkBudget::visit * static_cast<double>(entries.size()));
  WideMatrix& upper = factors_->upper;
  upper.resize(size, size);
  upper.setFromTriplets(entries.begin(), entries.end());

  Eigen::PermutationMatrix<Eigen::Dynamic> inverse;
  Eigen::AMDOrdering<int>()(upper.selfadjointView<Eigen::Upper>(), inverse);
  factors_->order = inverse.inverse();
  for (Eigen::Triplet<Wide>& entry : entries) {
    const int row = factors_->order.indices()[entry.row()];
    const int column = factors_->order.indices()[entry.col()];
    entry = {std::min(row, column), std::max(row, column), entry.value()};
  }
  upper.setFromTriplets(entries.begin(), entries.end());
  factors_->work = charge_factorisation(upper, budget) + WorkBudget::visit * size;
  factors_->ldlt.analyzePattern(upper);
}

SaddleSystem::~SaddleSystem() = default;

bool SaddleSystem::factorise(const std::vector<Wide>& diagonal) {
  budget_.spend(factors_->work);
  for (std::size_t index = 0; index < diagonal.size(); ++index) {
    const int position = factors_->order.indices()[static_cast<int>(index)];
    factors_->upper.coeffRef(position, position) =
        index < columns_ ? diagonal[index] : -diagonal[index];
  }
  factors_->ldlt.factorize(factors_->upper);
  return factors_->ldlt.info() == Eigen::Success;
}

std::vector<Wide> SaddleSystem::solve(const std::vector<Wide>& right_side) const {
  const WideVector ordered =
      factors_->order * WideVector::Map(right_side.data(), std::ssize(right_side));
  const WideVector solved = factors_->ldlt.solve(ordered);
  const WideVector solution = factors_->order.inverse() * solved;
  return {solution.begin(), solution.end()};
}

}  // namespace tourney::workers::minlp::repair
