#include "workers/minlp/repair/projection.hpp"

#include <algorithm>
#include <cmath>

#include "workers/minlp/repair/saddle_system.hpp"

// The projection is a convex quadratic program, solved by the predictor-corrector interior-point
// method of Mehrotra (1992). Solvers return vertices where far more constraints are active than
// there are variables, and that does not slow an interior method. A "price" is the dual variable of
// a bound.

namespace tourney::workers::minlp::repair {
namespace {

/// Most projections take about 25 steps.
constexpr int max_interior_steps = 80;
/// A step goes at most this share of the way to the nearest boundary, so that it stays inside.
constexpr Wide boundary_share = 0.995L;
/// A degenerate bound is off by the root of the gap, which is then a tenth of `projection_error`.
constexpr Wide final_gap = projection_error * projection_error / 100;

/// The method crawls if it starts below the solution, and comes down from above in a few steps.
/// Along a chain of rows, a violation of 1 can take a step of thousands, at a price of its square.
constexpr Wide first_slack = 1e3L;
constexpr Wide first_price = 1e12L;

class InteriorPoint {
 public:
  InteriorPoint(const Polyhedron& polyhedron, WorkBudget& budget)
      : polyhedron_(polyhedron),
        columns_(polyhedron.ranges.size() - polyhedron.rows.size()),
        system_(columns_, polyhedron.rows, budget),
        values_(polyhedron.ranges.size()),
        multipliers_(polyhedron.rows.size()) {
    for (std::size_t index = 0; index < values_.size(); ++index) {
      const Range range = polyhedron.ranges[index];
      if (is_equation(index)) {
        values_[index] = range.lower;
        continue;
      }
      add_side(index, 1, range.lower);
      add_side(index, -1, range.upper);
    }
  }

  std::vector<double> solve() {
    // This share of the first residuals is left.
    Wide unsolved = 1;
    for (int count = 0; count < max_interior_steps && factorise(); ++count) {
      Direction direction = newton(std::vector<Wide>(sides_.size()));
      if (!sides_.empty()) direction = newton(corrected_products(direction));
      const Wide length = std::min<Wide>(1, boundary_share * longest_step(direction));
      const auto finite = [](Wide change) { return std::isfinite(static_cast<double>(change)); };
      if (!std::ranges::all_of(direction.values, finite)) break;
      advance(direction, length);
      unsolved *= 1 - length;

      // The second step refines the first, which is accurate to a few digits only.
      if (count > 0 && unsolved < final_gap && gap(direction, 0) < final_gap) break;
    }
    return {values_.begin(), values_.begin() + static_cast<std::ptrdiff_t>(columns_)};
  }

 private:
  /// A side is a finite end of a range: sign × (value − end) = slack ≥ 0.
  struct Side {
    std::size_t index;
    Wide sign, end, slack, price;
  };

  struct Direction {
    std::vector<Wide> values, multipliers, slacks, prices;
  };

  [[nodiscard]] bool is_equation(std::size_t index) const {
    return index >= columns_ && polyhedron_.ranges[index].fixed();
  }

  void add_side(std::size_t index, Wide sign, Wide end) {
    if (!std::isfinite(end)) return;
    const Wide slack = std::max<Wide>(first_slack, -sign * end);
    sides_.push_back({index, sign, end, slack, first_slack * first_price / slack});
  }

  [[nodiscard]] Wide residual(const Side& side) const {
    return side.sign * (values_[side.index] - side.end) - side.slack;
  }

  bool factorise() {
    barrier_.assign(values_.size(), 0);
    for (const Side& side : sides_) barrier_[side.index] += side.price / side.slack;
    std::vector<Wide> diagonal(values_.size());
    for (std::size_t index = 0; index < diagonal.size(); ++index) {
      diagonal[index] = index < columns_
                            ? 1 + barrier_[index]
                            : polyhedron_.damping[index - columns_] + compliance(index);
    }
    return system_.factorise(diagonal);
  }

  /// Returns how far a row's value yields to a unit of force, which is 0 for an equation.
  [[nodiscard]] Wide compliance(std::size_t index) const {
    return is_equation(index) ? 0 : 1 / barrier_[index];
  }

  /// Returns Newton's step towards the optimality conditions, with each slack times its price equal
  /// to its entry in `products`.
  [[nodiscard]] Direction newton(const std::vector<Wide>& products) const {
    std::vector<Wide> force(values_.size());
    for (std::size_t side_index = 0; side_index < sides_.size(); ++side_index) {
      const Side& side = sides_[side_index];
      force[side.index] +=
          side.sign * (products[side_index] - side.price * residual(side)) / side.slack;
    }
    std::vector<Wide> right_side = force;
    for (std::size_t column = 0; column < columns_; ++column) right_side[column] -= values_[column];
    for (std::size_t row = 0; row < multipliers_.size(); ++row) {
      const std::size_t index = columns_ + row;
      force[index] -= multipliers_[row];
      right_side[index] = values_[index] - polyhedron_.damping[row] * multipliers_[row] +
                          force[index] * compliance(index);
      for (const Term& term : polyhedron_.rows[row]) {
        right_side[term.variable] += term.coefficient * multipliers_[row];
        right_side[index] -= term.coefficient * values_[term.variable];
      }
    }
    Direction direction{system_.solve(right_side), {}, {}, {}};
    for (std::size_t index = columns_; index < values_.size(); ++index) {
      direction.multipliers.push_back(-direction.values[index]);
      direction.values[index] = (force[index] + direction.values[index]) * compliance(index);
    }
    for (std::size_t side_index = 0; side_index < sides_.size(); ++side_index) {
      const Side& side = sides_[side_index];
      const Wide slack = side.sign * direction.values[side.index] + residual(side);
      direction.slacks.push_back(slack);
      direction.prices.push_back((products[side_index] - side.price * slack) / side.slack -
                                 side.price);
    }
    return direction;
  }

  [[nodiscard]] Wide longest_step(const Direction& direction) const {
    Wide length = infinity;
    for (std::size_t side_index = 0; side_index < sides_.size(); ++side_index) {
      const Wide slack = direction.slacks[side_index];
      const Wide price = direction.prices[side_index];
      if (slack < 0) length = std::min(length, -sides_[side_index].slack / slack);
      if (price < 0) length = std::min(length, -sides_[side_index].price / price);
    }
    return length;
  }

  /// Returns the mean of slack times price after a step.
  [[nodiscard]] Wide gap(const Direction& direction, Wide length) const {
    Wide sum = 0;
    for (std::size_t side_index = 0; side_index < sides_.size(); ++side_index) {
      sum += (sides_[side_index].slack + length * direction.slacks[side_index]) *
             (sides_[side_index].price + length * direction.prices[side_index]);
    }
    return sides_.empty() ? 0 : sum / static_cast<Wide>(sides_.size());
  }

  /// Returns the corrector's targets: Mehrotra's centring term, less the predictor's own error.
  [[nodiscard]] std::vector<Wide> corrected_products(const Direction& predictor) const {
    const Wide length = std::min<Wide>(1, longest_step(predictor));
    const Wide now = gap(predictor, 0);
    const Wide shrinkage = std::min<Wide>(1, gap(predictor, length) / now);
    std::vector<Wide> products(sides_.size(), shrinkage * shrinkage * shrinkage * now);
    for (std::size_t side_index = 0; side_index < sides_.size(); ++side_index) {
      products[side_index] -= length * predictor.slacks[side_index] * predictor.prices[side_index];
    }
    return products;
  }

  void advance(const Direction& direction, Wide length) {
    for (std::size_t index = 0; index < values_.size(); ++index) {
      values_[index] += length * direction.values[index];
    }
    for (std::size_t row = 0; row < multipliers_.size(); ++row) {
      multipliers_[row] += length * direction.multipliers[row];
    }
    for (std::size_t side_index = 0; side_index < sides_.size(); ++side_index) {
      sides_[side_index].slack += length * direction.slacks[side_index];
      sides_[side_index].price += length * direction.prices[side_index];
    }
  }

  const Polyhedron& polyhedron_;
  std::size_t columns_;
  SaddleSystem system_;
  /// The elements of the step come first, and then the values of the rows.
  std::vector<Wide> values_;
  std::vector<Wide> multipliers_;
  std::vector<Side> sides_;
  /// Each entry is the curvature that a value's sides give it.
  std::vector<Wide> barrier_;
};

}  // namespace

std::vector<double> project(const Polyhedron& polyhedron, WorkBudget& budget) {
  return InteriorPoint(polyhedron, budget).solve();
}

}  // namespace tourney::workers::minlp::repair
