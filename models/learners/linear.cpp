#include "models/learners/linear.hpp"

#include <Eigen/Householder>

#include <memory>

#include "models/imputation.hpp"

namespace tourney::models {
namespace {

/// Least squares by Householder QR, with a row of coefficients for the intercept and then for each
/// feature. Columns are taken in order, and one that the earlier ones explain to within 1e-7 of its
/// norm is dropped. That is the rule of R's `lm`; which of several collinear columns goes decides
/// the predictions for new rows, so a QR that pivots by size would not do.
Matrix least_squares(const Matrix& features, const Matrix& targets) {
  using Eigen::Index;
  using RowMajor = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  const auto rows = static_cast<Index>(features.rows);
  const auto terms = static_cast<Index>(features.columns) + 1;
  const auto outputs = static_cast<Index>(targets.columns);
  Eigen::MatrixXd work(rows, terms + outputs);
  work.col(0).setOnes();
  work.middleCols(1, terms - 1) =
      Eigen::Map<const RowMajor>(features.values.data(), rows, terms - 1);
  work.rightCols(outputs) = Eigen::Map<const RowMajor>(targets.values.data(), rows, outputs);
  // Scaling the columns changes no prediction, and keeps their squares from overflowing.
  Eigen::VectorXd scales(terms);
  for (Index term = 0; term < terms; ++term) {
    scales[term] = work.col(term).stableNorm();
    if (scales[term] > 0) work.col(term) /= scales[term];
  }

  std::vector<Index> kept;
  Eigen::VectorXd workspace(work.cols());
  for (Index term = 0; term < terms && std::ssize(kept) < rows; ++term) {
    const Index rank = std::ssize(kept);
    auto column = work.col(term).tail(rows - rank);
    if (column.norm() < 1e-7) continue;
    double tau = 0;
    double beta = 0;
    column.makeHouseholderInPlace(tau, beta);
    work.bottomRightCorner(rows - rank, work.cols() - term - 1)
        .applyHouseholderOnTheLeft(column.tail(rows - rank - 1), tau, workspace.data());
    column[0] = beta;
    kept.push_back(term);
  }

  Matrix coefficients(terms, outputs);
  for (Index output = 0; output < outputs; ++output) {
    auto residual = work.col(terms + output);
    for (Index rank = std::ssize(kept) - 1; rank >= 0; --rank) {
      const Index term = kept[rank];
      const double coefficient = residual[rank] / work(rank, term);
      residual.head(rank) -= coefficient * work.col(term).head(rank);
      coefficients(term, output) = coefficient / scales[term];
    }
  }
  return coefficients;
}

class LinearModel : public Model {
 public:
  explicit LinearModel(const Dataset& training)
      : medians_(column_medians(training.features)),
        coefficients_(least_squares(impute(training.features, medians_), training.scores)) {}

  [[nodiscard]] Matrix predict(const Matrix& features) const override {
    const Matrix inputs = impute(features, medians_);
    Matrix predictions(inputs.rows, coefficients_.columns);
    for (std::size_t row = 0; row < inputs.rows; ++row) {
      for (std::size_t term = 0; term < coefficients_.rows; ++term) {
        const double input = term == 0 ? 1 : inputs(row, term - 1);
        for (std::size_t solver = 0; solver < predictions.columns; ++solver) {
          predictions(row, solver) += input * coefficients_(term, solver);
        }
      }
    }
    return predictions;
  }

 private:
  std::vector<double> medians_;
  Matrix coefficients_;
};

}  // namespace

Learner linear_learner() {
  return {"linear", "least squares on the raw features, as R's lm",
          [](const Dataset& training, std::uint64_t) -> std::unique_ptr<Model> {
            return std::make_unique<LinearModel>(training);
          }};
}

}  // namespace tourney::models
