#include "workers/minlp/solvers/spatial/cuts/eigenvalues.hpp"

#include <algorithm>
#include <cmath>

// Semidefinite cuts (Sherali and Fraticelli, 2002). Where the LP's products X make X - x x'
// indefinite, an eigenvector v with a negative eigenvalue shows that (v'(x - point))^2 >= 0 is
// violated. Any v gives a valid cut, so a few steps of the power method are enough.

namespace tourney::workers::minlp {
namespace {

/// A cut has a term for each pair in its group, so larger groups would make the LP too dense.
constexpr std::size_t max_group_size = 12;
constexpr std::size_t max_groups = 5000;
constexpr int power_method_steps = 30;
/// With each variable scaled to a width of 1, an eigenvalue must lie this far below zero.
constexpr double min_negative_eigenvalue = 1e-5;
/// An entry of the matrix takes about this many microseconds, in all the steps together.
constexpr double work_per_matrix_entry = 0.06;

/// Returns a vector of length 1 on which the symmetric matrix is negative, or an empty one.
std::vector<double> negative_direction(const std::vector<double>& matrix, std::size_t size) {
  double norm = 0;
  for (const double entry : matrix) norm += entry * entry;
  norm = std::sqrt(norm);
  if (!(norm > min_negative_eigenvalue)) return {};
  std::vector<double> direction(size);
  std::vector<double> next(size);
  // This start is unlikely to be orthogonal to an eigenvector of a model's own making.
  for (std::size_t row = 0; row < size; ++row)
    next[row] = std::cos(static_cast<double>(row * row + 1));
  double value = 0;
  for (int step = 0; step < power_method_steps; ++step) {
    double length = 0;
    for (const double entry : next) length += entry * entry;
    for (std::size_t row = 0; row < size; ++row) direction[row] = next[row] / std::sqrt(length);
    value = 0;
    for (std::size_t row = 0; row < size; ++row) {
      double image = 0;
      for (std::size_t column = 0; column < size; ++column)
        image += matrix[row * size + column] * direction[column];
      value += image * direction[row];
      next[row] = norm * direction[row] - image;
    }
  }
  return value < -min_negative_eigenvalue ? direction : std::vector<double>{};
}

}  // namespace

EigenvalueSeparator::EigenvalueSeparator(const Reformulation& problem, const ProductGraph& graph,
                                         const Box& root) {
  const auto has_square = [&](Index variable) {
    return graph.product(variable, variable, root).has_value();
  };
  // Each product that no group has yet starts one, which is then filled greedily.
  std::vector<bool> covered(problem.size());
  for (Index first = 0; first < problem.size() && groups_.size() < max_groups; ++first) {
    for (const auto& [second, product] : graph.edges(first)) {
      if (second <= first || covered[product] || !has_square(first) || !has_square(second) ||
          groups_.size() >= max_groups)
        continue;
      // Odd cycles are tighter and sparser for binaries.
      if (graph.product(first, first, root) == first &&
          graph.product(second, second, root) == second)
        continue;
      Group& group = groups_.emplace_back(Group{{first, second}, {}});
      for (const bool fresh_only : {true, false}) {
        for (const auto& [other, edge] : graph.edges(first)) {
          if (group.variables.size() < max_group_size && covered[edge] != fresh_only &&
              has_square(other) &&
              std::ranges::all_of(group.variables, [&, candidate = other](Index member) {
                return member != candidate && graph.product(member, candidate, root);
              })) {
            group.variables.push_back(other);
          }
        }
      }
      for (const Index row : group.variables) {
        for (const Index column : group.variables)
          covered[group.products.emplace_back(graph.product(row, column, root).value_or(0))] = true;
      }
    }
  }
}

double EigenvalueSeparator::separate(Relaxation& relaxation, const Box& box,
                                     std::vector<Inequality>& cuts) {
  const Point& point = relaxation.point();
  double work = 0;
  std::vector<double> scales;
  std::vector<double> matrix;
  for (const auto& [variables, products] : groups_) {
    const std::size_t size = variables.size();
    scales.clear();
    for (const Index variable : variables)
      scales.push_back(box[variable].width() > crossing_tolerance ? 1 / box[variable].width() : 0);
    matrix.clear();
    for (std::size_t row = 0; row < size; ++row) {
      for (std::size_t column = 0; column < size; ++column)
        matrix.push_back(scales[row] * scales[column] *
                         (point[products[row * size + column]] -
                          point[variables[row]] * point[variables[column]]));
    }
    work += work_per_matrix_entry * static_cast<double>(matrix.size());
    std::vector<double> form = negative_direction(matrix, size);
    if (form.empty()) continue;
    double centre = 0;
    for (std::size_t row = 0; row < size; ++row)
      centre += (form[row] *= scales[row]) * point[variables[row]];
    Affine room = Affine::number(centre * centre);
    for (std::size_t row = 0; row < size; ++row) {
      room.terms.push_back({variables[row], -2 * centre * form[row]});
      for (std::size_t column = 0; column <= row; ++column)
        room.terms.push_back(
            {products[row * size + column], (column < row ? 2 : 1) * form[row] * form[column]});
    }
    add_rounded_cut(std::move(room), box, cuts);
  }
  return work;
}

}  // namespace tourney::workers::minlp
