#include "workers/minlp/repair/projection.hpp"

#include <algorithm>
#include <cmath>

#include "workers/minlp/repair/saddle_system.hpp"

namespace tourney::workers::minlp::repair {
namespace {

/// Most projections take about 25.
constexpr int max_interior_steps = 80;
/// The share of the way to the nearest boundary that a step may go.
constexpr Wide boundary_share = 0.995L;
/// A degenerate bound is off by the root of the gap, which is then a tenth of `projection_error`.
constexpr Wide final_gap = projection_error * projection_error / 100;

/// The method crawls if it starts below the solution, and comes down from above in a few steps.
/// Along a chain of rows, a violation of 1 can take a step of thousands, at a price of its square.
constexpr Wide first_slack = 1e3L;
constexpr Wide first_price = 1e12L;

/// Mehrotra's predictor-corrector method. Solvers return vertices where far more constraints are
/// active than there are variables, and that does not slow an interior method.
class InteriorPoint {
 public:
  InteriorPoint(const Polyhedron& polyhedron, Effort& effort)
      : polyhedron_(polyhedron),
        columns_(polyhedron.ranges.size() - polyhedron.rows.size()),
        system_(columns_, polyhedron.rows, effort),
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
    // The share of the first residuals that is left.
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
  /// A finite end of a range: sign × (value − end) = slack ≥ 0.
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
      diagonal[index] = index < columns_ ? 1 + barrier_[index]
                                         : polyhedron_.damping[index - columns_] + give(index);
    }
    return system_.factorise(diagonal);
  }

  /// How far a row's value yields to a unit of force.
  [[nodiscard]] Wide give(std::size_t index) const {
    return is_equation(index) ? 0 : 1 / barrier_[index];
  }

  /// The step to the optimality conditions, with each slack times its price equal to `products`.
  [[nodiscard]] Direction newton(const std::vector<Wide>& products) const {
    std::vector<Wide> force(values_.size());
    for (std::size_t position = 0; position < sides_.size(); ++position) {
      const Side& side = sides_[position];
      force[side.index] +=
          side.sign * (products[position] - side.price * residual(side)) / side.slack;
    }
    std::vector<Wide> right_side = force;
    for (std::size_t column = 0; column < columns_; ++column) right_side[column] -= values_[column];
    for (std::size_t row = 0; row < multipliers_.size(); ++row) {
      const std::size_t index = columns_ + row;
      force[index] -= multipliers_[row];
      right_side[index] = values_[index] - polyhedron_.damping[row] * multipliers_[row] +
                          force[index] * give(index);
      for (const Term& term : polyhedron_.rows[row]) {
        right_side[term.variable] += term.coefficient * multipliers_[row];
        right_side[index] -= term.coefficient * values_[term.variable];
      }
    }
    Direction direction{system_.solve(right_side), {}, {}, {}};
    for (std::size_t index = columns_; index < values_.size(); ++index) {
      direction.multipliers.push_back(-direction.values[index]);
      direction.values[index] = (force[index] + direction.values[index]) * give(index);
    }
    for (std::size_t position = 0; position < sides_.size(); ++position) {
      const Side& side = sides_[position];
      const Wide slack = side.sign * direction.values[side.index] + residual(side);
      direction.slacks.push_back(slack);
      direction.prices.push_back((products[position] - side.price * slack) / side.slack -
                                 side.price);
    }
    return direction;
  }

  [[nodiscard]] Wide longest_step(const Direction& direction) const {
    Wide length = infinity;
    for (std::size_t position = 0; position < sides_.size(); ++position) {
      const Wide slack = direction.slacks[position];
      const Wide price = direction.prices[position];
      if (slack < 0) length = std::min(length, -sides_[position].slack / slack);
      if (price < 0) length = std::min(length, -sides_[position].price / price);
    }
    return length;
  }

  /// The mean of slack times price after a step.
  [[nodiscard]] Wide gap(const Direction& direction, Wide length) const {
    Wide sum = 0;
    for (std::size_t position = 0; position < sides_.size(); ++position) {
      sum += (sides_[position].slack + length * direction.slacks[position]) *
             (sides_[position].price + length * direction.prices[position]);
    }
    return sides_.empty() ? 0 : sum / static_cast<Wide>(sides_.size());
  }

  [[nodiscard]] std::vector<Wide> corrected_products(const Direction& predictor) const {
    const Wide length = std::min<Wide>(1, longest_step(predictor));
    const Wide now = gap(predictor, 0);
    const Wide shrinkage = std::min<Wide>(1, gap(predictor, length) / now);
    std::vector<Wide> products(sides_.size(), shrinkage * shrinkage * shrinkage * now);
    for (std::size_t position = 0; position < sides_.size(); ++position) {
      products[position] -= length * predictor.slacks[position] * predictor.prices[position];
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
    for (std::size_t position = 0; position < sides_.size(); ++position) {
      sides_[position].slack += length * direction.slacks[position];
      sides_[position].price += length * direction.prices[position];
    }
  }

  const Polyhedron& polyhedron_;
  std::size_t columns_;
  SaddleSystem system_;
  /// Of the step, and then of the rows.
  std::vector<Wide> values_;
  std::vector<Wide> multipliers_;
  std::vector<Side> sides_;
  /// The curvature that its sides give each value.
  std::vector<Wide> barrier_;
};

}  // namespace

std::vector<double> project(const Polyhedron& polyhedron, Effort& effort) {
  return InteriorPoint(polyhedron, effort).solve();
}

}  // namespace tourney::workers::minlp::repair
