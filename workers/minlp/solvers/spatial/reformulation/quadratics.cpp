#include "workers/minlp/solvers/spatial/reformulation/quadratics.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>

// A quadratic form is split into blocks that share no variable, and each block's matrix is
// factorised as L D L' with diagonal pivoting. If all of D has one sign, the block is convex or
// concave, and the columns of L give its squares.

namespace tourney::workers::minlp {
namespace {

/// The factorisation is dense and takes cubic time, so larger blocks are left as they are.
constexpr std::size_t largest_block = 600;

/// An entry below this share of its diagonal entries' geometric mean is the rounding error of the
/// elimination.
constexpr double factorisation_noise = 1e-14;
/// Completing a square brings in a constant. A larger one would swamp the digits that the
/// tolerances need.
constexpr double max_completed_constant = 1e6;

/// A block holds those squares and products of a sum that are connected by their variables.
struct Block {
  std::vector<Index> variables;
  std::vector<Term*> terms;
};

std::vector<Block> blocks_of(Affine& sum, const Auxiliaries& auxiliaries) {
  std::map<Index, std::vector<Term*>> terms_at;
  for (Term& term : sum.terms) {
    throw_if_stopped(auxiliaries.stop());
    const Definition& definition = auxiliaries.definition(term.variable);
    if (!definition.is_square() && definition.operation != Operation::product) continue;
    for (const Term& operand : definition.terms) terms_at[operand.variable].push_back(&term);
  }
  std::vector<Block> blocks;
  while (!terms_at.empty()) {
    Block& block = blocks.emplace_back();
    for (std::vector<Index> open{terms_at.begin()->first}; !open.empty();) {
      throw_if_stopped(auxiliaries.stop());
      const auto entry = terms_at.extract(open.back());
      open.pop_back();
      if (entry.empty()) continue;
      block.variables.push_back(entry.key());
      for (Term* const term : entry.mapped()) {
        const Definition& definition = auxiliaries.definition(term->variable);
        if (definition.left() == entry.key()) block.terms.push_back(term);
        open.push_back(definition.left() == entry.key() ? definition.right() : definition.left());
      }
    }
    std::ranges::sort(block.variables);
  }
  return blocks;
}

using DenseRows = std::vector<std::vector<double>>;

DenseRows matrix_of(const Block& block, const Auxiliaries& auxiliaries) {
  const std::vector<Index>& variables = block.variables;
  const auto row_of = [&](Index of) {
    return std::ranges::lower_bound(variables, of) - variables.begin();
  };
  DenseRows matrix(variables.size(), std::vector<double>(variables.size()));
  for (const Term* const term : block.terms) {
    const Definition& definition = auxiliaries.definition(term->variable);
    matrix[row_of(definition.left())][row_of(definition.right())] += term->coefficient / 2;
    matrix[row_of(definition.right())][row_of(definition.left())] += term->coefficient / 2;
  }
  return matrix;
}

/// Completes one square after another, the largest first. It fails unless all have this sign and
/// nothing is left over but rounding.
std::optional<std::vector<Square>> factorise(DenseRows matrix, const std::vector<Index>& variables,
                                             double sign) {
  std::vector<double> scale;
  for (std::size_t row = 0; row < matrix.size(); ++row) {
    if (sign * matrix[row][row] <= 0) return std::nullopt;
    scale.push_back(std::sqrt(sign * matrix[row][row]));
  }
  const auto is_noise = [&](std::size_t row, std::size_t column) {
    return std::abs(matrix[row][column]) <= factorisation_noise * scale[row] * scale[column];
  };
  std::vector<std::size_t> left(matrix.size());
  std::iota(left.begin(), left.end(), 0);
  std::vector<Square> squares;
  while (!left.empty()) {
    const std::size_t pivot = std::ranges::max(left, {}, [&](std::size_t row) {
      return is_noise(row, row) ? 0 : sign * matrix[row][row];
    });
    const double weight = matrix[pivot][pivot];
    if (sign * weight <= 0 || is_noise(pivot, pivot)) break;
    std::erase(left, pivot);
    Affine base = Affine::of(variables[pivot]);
    for (const std::size_t row : left) {
      if (is_noise(row, pivot)) continue;
      const double factor = matrix[row][pivot] / weight;
      base.terms.push_back({variables[row], factor});
      for (const std::size_t column : left) matrix[row][column] -= factor * matrix[pivot][column];
    }
    base.normalise();
    squares.push_back({weight, std::move(base)});
  }
  for (const std::size_t row : left) {
    for (const std::size_t column : left) {
      if (!is_noise(row, column)) return std::nullopt;
    }
  }
  return squares;
}

/// Moves the linear term of `variable`, if `sum` has one, into the square of that variable.
std::optional<std::vector<Square>> complete_square(Affine& sum, Index variable, double weight) {
  const auto linear = std::ranges::lower_bound(sum.terms, variable, {}, &Term::variable);
  if (linear == sum.terms.end() || linear->variable != variable) return std::nullopt;
  const double shift = linear->coefficient / (2 * weight);
  if (std::abs(weight * shift * shift) > max_completed_constant) return std::nullopt;
  linear->coefficient = 0;
  sum.constant -= weight * shift * shift;
  return {{{weight, Affine::of(variable) + shift}}};
}

}  // namespace

std::vector<Square> take_squares(Affine& sum, Interval locked, const Auxiliaries& auxiliaries) {
  std::vector<Square> taken;
  for (const Block& block : blocks_of(sum, auxiliaries)) {
    throw_if_stopped(auxiliaries.stop());
    const std::vector<Index>& variables = block.variables;
    std::optional<std::vector<Square>> squares;
    if (variables.size() == 1) {
      if (auxiliaries.bounds(variables.front()).bounded()) continue;
      squares = complete_square(sum, variables.front(), block.terms.front()->coefficient);
    } else if (variables.size() <= largest_block && block.terms.size() > variables.size() &&
               !std::ranges::all_of(variables, [&](Index x) { return auxiliaries.binary(x); })) {
      DenseRows matrix = matrix_of(block, auxiliaries);
      const double sign = matrix[0][0] > 0 ? 1 : -1;
      if (std::isinf(sign > 0 ? locked.upper : locked.lower)) continue;
      squares = factorise(std::move(matrix), variables, sign);
    }
    if (!squares) continue;
    for (Term* const term : block.terms) term->coefficient = 0;
    taken.insert(taken.end(), squares->begin(), squares->end());
  }
  sum.normalise();
  return taken;
}

}  // namespace tourney::workers::minlp
