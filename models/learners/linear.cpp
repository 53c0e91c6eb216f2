#include "models/learners/linear.hpp"

#include <Eigen/Householder>

#include <cmath>
#include <memory>

// The `linear` learner regresses each solver's score on the features by least squares. With a
// penalty, that is ridge regression (Hoerl and Kennard, 1970).

namespace tourney::models {
namespace {

/// A column counts as collinear if the earlier ones explain it to within this share of its norm. It
/// is the default tolerance of R's `lm`.
constexpr double collinearity_tolerance = 1e-7;

/// Solves the least squares problem by Householder QR, and returns a row of coefficients for the
/// intercept and then one for each feature. Columns are taken in order, and one that is collinear
/// with the earlier ones is dropped, as R's `lm` does. Which of several collinear columns goes
/// decides the predictions for new rows, so a QR that pivots by size would not agree with R.
Matrix least_squares(Matrix features, Matrix targets, double ridge) {
  // A penalty is the same as one more row for each coefficient, which asks for it to be 0.
  const std::size_t observed = features.rows;
  if (ridge > 0) {
    for (Matrix* part : {&targets, &features}) {
      part->rows += features.columns;
      part->values.resize(part->rows * part->columns);
    }
    for (std::size_t column = 0; column < features.columns; ++column) {
      features(observed + column, column) = std::sqrt(ridge);
    }
  }
  using Eigen::Index;
  using RowMajor = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  const auto rows = static_cast<Index>(features.rows);
  const auto terms = static_cast<Index>(features.columns) + 1;
  const auto outputs = static_cast<Index>(targets.columns);
  Eigen::MatrixXd work(rows, terms + outputs);
  work.col(0).setZero().head(static_cast<Index>(observed)).setOnes();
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
    if (column.norm() < collinearity_tolerance) continue;
    double tau = 0;
    double beta = 0;
    column.makeHouseholderInPlace(tau, beta);
    work.bottomRightCorner(rows - rank, work.cols() - term - 1)
        .applyHouseholderOnTheLeft(column.tail(rows - rank - 1), tau, workspace.data());
    column[0] = beta;
    kept.push_back(term);
  }

  // Back substitution leaves the dropped columns with a coefficient of 0.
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
  LinearModel(const Matrix& features, const Matrix& targets, Scale scale, double ridge)
      : scaling_(features, scale),
        coefficients_(least_squares(scaling_.apply(features), targets, ridge)) {}

  explicit LinearModel(ArchiveReader& archive) : scaling_(archive) {
    coefficients_.values = archive.list();
    coefficients_.rows = scaling_.size() + 1;
    coefficients_.columns = coefficients_.values.size() / coefficients_.rows;
  }

  [[nodiscard]] Matrix predict(const Matrix& features) const override {
    const Matrix inputs = scaling_.apply(features);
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

  [[nodiscard]] std::string kind() const override { return "linear"; }

  void save(ArchiveWriter& archive) const override {
    scaling_.save(archive);
    archive.list(coefficients_.values);
  }

 private:
  Scaling scaling_;
  Matrix coefficients_;
};

}  // namespace

ModelPointer fit_linear(const Matrix& features, const Matrix& targets, Scale scale, double ridge) {
  return std::make_unique<LinearModel>(features, targets, scale, ridge);
}

Learner linear_learner() {
  return {.name = "linear",
          .summary = "least squares regression; by default the same as R's lm",
          .options = {{.name = "penalty",
                       .help = "the ridge penalty on the squared coefficients",
                       .default_value = "0",
                       .max = 1'000'000'000,
                       .fractional = true},
                      scale_option(Scale::raw)},
          .fit =
              [](const Dataset& training, const LearnerOptions& options, std::uint64_t) {
                return fit_linear(training.features, training.scores,
                                  parse_scale(options.text("scale")), options.real("penalty"));
              },
          .load = load_as<LinearModel>,
          .by_default = true};
}

}  // namespace tourney::models
