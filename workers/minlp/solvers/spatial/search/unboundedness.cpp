#include "workers/minlp/solvers/spatial/search/unboundedness.hpp"

#include <algorithm>
#include <cmath>

#include "workers/minlp/solvers/spatial/relaxation/linear_program.hpp"

// Looks for an improving ray with an LP over the recession cone of the linear constraints, cut down
// to the unit box. Every variable that is nonlinear or in a disjunction is held still.

namespace tourney::workers::minlp {
namespace {

/// The objective must fall by this share of its terms, which the LP's tolerances cannot explain.
constexpr double min_ray_descent_share = 1e-6;

}  // namespace

bool has_improving_ray(const Model& model, const Reformulation& problem,
                       const std::atomic<bool>& stop) {
  // The cone holds the directions that each variable may take. Integers may move too: the data are
  // rational, so a multiple of the direction keeps them whole.
  Box cone;
  for (const Interval range : problem.box) {
    cone.push_back(
        {std::isinf(range.lower) ? -infinity : 0, std::isinf(range.upper) ? infinity : 0});
  }
  Rows rows;
  for (Index variable = problem.originals; variable < problem.objective; ++variable) {
    const Definition& definition = problem.definitions[variable];
    if (definition.nonlinear()) {
      cone[variable] = {0, 0};
      for (const Term& operand : definition.terms) cone[operand.variable] = {0, 0};
    } else {
      Row row{definition.terms, {0, 0}};
      row.terms.push_back({variable, -1});
      rows.push_back(std::make_shared<Row>(std::move(row)));
    }
  }
  for (const OrderedSet& set : model.ordered_sets) {
    for (const Index member : set.members) cone[member] = {0, 0};
  }
  std::vector<Index> columns;
  for (Index variable = 0; variable < problem.size(); ++variable) {
    if (variable < problem.originals && model.variables[variable].semicontinuous)
      cone[variable] = {0, 0};
    cone[variable] = intersect(cone[variable], {-1, 1});
    columns.push_back(variable);
  }
  LinearProgram program(columns, problem.size(), stop);
  const std::vector<Term>& cost = problem.definitions[problem.objective].terms;
  program.set_cost(cost);
  program.set_rows(rows);
  program.solve(cone);

  // The LP's tolerances are no proof, so its direction must hold to the last digits.
  const auto sum_and_size = [&](const std::vector<Term>& terms) {
    std::pair<double, double> found{};
    for (const Term& term : terms) {
      found.first += term.coefficient * program.point()[term.variable];
      found.second += std::abs(term.coefficient * program.point()[term.variable]);
    }
    return found;
  };
  const auto [fall, size] = sum_and_size(cost);
  return program.has_point() && fall < -min_ray_descent_share * size &&
         std::ranges::all_of(rows, [&](const auto& row) {
           const auto [sum, row_size] = sum_and_size(row->terms);
           return std::abs(sum) <= data_error * row_size;
         });
}

}  // namespace tourney::workers::minlp
