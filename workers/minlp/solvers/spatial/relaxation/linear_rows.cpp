#include "workers/minlp/solvers/spatial/relaxation/linear_rows.hpp"

#include <algorithm>
#include <cmath>

// Writes the reformulation's sums as rows, with the coefficient tightening of MILP presolve
// (Savelsbergh, 1994).

namespace tourney::workers::minlp {
namespace {

/// A tightened coefficient stays larger than needed by this share, which covers rounding.
constexpr double tightening_margin = 1e-9;
/// A smaller coefficient would come too near the LP solver's tolerances.
constexpr double min_tightened_coefficient = 1e-5;
/// A coefficient is only changed if it shrinks below this share of itself.
constexpr double min_tightening_ratio = 0.99;
/// A row with a larger coefficient is beyond the LP solver. Leaving it out only weakens the bound.
constexpr double max_row_coefficient = 1e15;

std::vector<bool> has_column(const Reformulation& problem) {
  std::vector<bool> column(problem.size());
  for (Index variable = 0; variable < problem.size(); ++variable) {
    const Definition& definition = problem.definitions[variable];
    if (definition.operation != Operation::sum) column[variable] = true;
    for (const Term& term : definition.terms) column[term.variable] = true;
  }
  return column;
}

/// Tightens a row that has only an upper end. An integer that leaves its worst bound already
/// satisfies the row if its coefficient equals the largest violation, so it need be no larger.
void reduce_coefficients(Row& row, double max_activity, const Reformulation& problem,
                         const Box& box) {
  const double violation = add_up(max_activity, -row.range.upper) * (1 + tightening_margin) +
                           tightening_margin * std::abs(max_activity);
  if (!std::isfinite(violation) || violation < min_tightened_coefficient) return;
  for (Term& term : row.terms) {
    if (!problem.integer[term.variable] ||
        min_tightening_ratio * std::abs(term.coefficient) <= violation)
      continue;
    const double worst = term.coefficient > 0 ? box[term.variable].upper : box[term.variable].lower;
    const double reduced = std::copysign(violation, term.coefficient);
    const Interval change = worst * (Interval::of(reduced) - Interval::of(term.coefficient));
    row.range.upper = add_up(row.range.upper, change.upper);
    term.coefficient = reduced;
  }
}

}  // namespace

std::vector<Index> lp_columns(const Reformulation& problem) {
  const std::vector<bool> column = has_column(problem);
  std::vector<Index> columns;
  for (Index variable = 0; variable < problem.size(); ++variable) {
    if (column[variable]) columns.push_back(variable);
  }
  return columns;
}

Rows linear_rows(const Reformulation& problem, const Box& box) {
  const std::vector<bool> column = has_column(problem);
  Rows rows;
  for (Index variable = problem.originals; variable < problem.objective; ++variable) {
    const Definition& sum = problem.definitions[variable];
    const auto too_large = [](const Term& term) {
      return std::abs(term.coefficient) > max_row_coefficient;
    };
    if (sum.operation != Operation::sum || std::ranges::any_of(sum.terms, too_large)) continue;
    Row row{sum.terms, Interval::of(-sum.constant)};
    if (column[variable]) {
      row.terms.push_back({variable, -1});
    } else {
      Interval image = sum.image(box) - Interval::of(sum.constant);
      row.range = problem.box[variable] - Interval::of(sum.constant);
      if (row.range.contains(image)) continue;
      if (row.range.lower <= image.lower && row.range.width() > 0) row.range.lower = -infinity;
      if (row.range.upper >= image.upper && row.range.width() > 0) row.range.upper = infinity;
      if (row.range.upper == infinity) {
        for (Term& term : row.terms) term.coefficient = -term.coefficient;
        row.range = -row.range;
        image = -image;
      }
      if (row.range.lower == -infinity) reduce_coefficients(row, image.upper, problem, box);
    }
    rows.push_back(std::make_shared<const Row>(std::move(row)));
  }
  return rows;
}

}  // namespace tourney::workers::minlp
