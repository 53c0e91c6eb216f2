#include "workers/minlp/solvers/spatial/simplex/primal_simplex.hpp"

#include <algorithm>
#include <cmath>

// The primal simplex method with the Devex pricing and the two-pass ratio test of Harris (1973).

namespace tourney::workers::minlp {
namespace {

/// A pivot is computed twice, and if the two differ by more than this share the factors are worn.
constexpr double max_primal_pivot_disagreement = 1e-6;
/// The ratio test may use this share of a tolerance, so that the vertex stays feasible.
constexpr double harris_share = 0.5;

}  // namespace

int PrimalSimplex::steepest_position() const {
  int best = -1;
  double steepest = 0;
  for (int position = 0; position < vertex_.program.dimension; ++position) {
    const double multiplier = vertex_.multipliers[position];
    if (std::abs(multiplier) <= dual_tolerance) continue;
    const int constraint = vertex_.held[position];
    if (vertex_.optimal_sign(constraint) * multiplier > 0 ||
        multiplier * multiplier <= steepest * weights_[constraint] ||
        vertex_.program.ranges[constraint].width() == 0) {
      continue;
    }
    steepest = multiplier * multiplier / weights_[constraint];
    best = position;
  }
  return best;
}

SparseEntry PrimalSimplex::ratio_test(double& length) const {
  const auto room = [&](int constraint, double rate) {
    if (vertex_.holds[constraint] != Hold::slack || std::abs(rate) < min_simplex_pivot)
      return infinity;
    const Interval range = vertex_.program.ranges[constraint];
    const double value = vertex_.values[constraint];
    return rate > 0 ? range.upper - value : value - range.lower;
  };
  double reach = infinity;
  for (const auto& [constraint, rate] : vertex_.edge) {
    const double allowed = std::max(
        0.0, room(constraint, rate) + harris_share * vertex_.program.tolerances[constraint]);
    if (allowed < reach * std::abs(rate)) reach = allowed / std::abs(rate);
  }
  SparseEntry blocking{-1, 0};
  if (length <= reach) return blocking;
  for (const auto& [constraint, rate] : vertex_.edge) {
    if (std::abs(rate) <= std::abs(blocking.value)) continue;
    const double exact = room(constraint, rate) / std::abs(rate);
    if (exact > reach) continue;
    blocking = {constraint, rate};
    length = std::max(0.0, exact);
  }
  return blocking;
}

SimplexStep PrimalSimplex::step() {
  if (vertex_.factors.worn()) vertex_.refresh();
  const int position = steepest_position();
  vertex_.effort += vertex_.program.dimension;
  if (position < 0) return SimplexStep::finished;
  const int leaving = vertex_.held[position];
  const double direction = vertex_.multipliers[position] < 0 ? 1 : -1;
  vertex_.dense[position] = direction;
  vertex_.follow();
  const Interval range = vertex_.program.ranges[leaving];
  double length = std::abs((direction > 0 ? range.upper : range.lower) - vertex_.values[leaving]);
  const auto [entering, rate] = ratio_test(length);
  if (std::isinf(length)) return SimplexStep::unbounded;
  const auto move = [&] {
    for (const auto& [constraint, speed] : vertex_.edge)
      vertex_.values[constraint] += length * speed;
  };
  if (entering < 0) {
    move();
    vertex_.holds[leaving] = direction > 0 ? Hold::upper : Hold::lower;
    return SimplexStep::moved;
  }

  vertex_.express(entering);
  const auto found = std::ranges::find(vertex_.combination, position, &SparseEntry::index);
  if (found == vertex_.combination.end() || !(std::abs(found->value - direction * rate) <=
                                              max_primal_pivot_disagreement * std::abs(rate))) {
    if (vertex_.factors.replacements() == 0) return SimplexStep::stuck;
    vertex_.refresh();
    return SimplexStep::moved;
  }
  const double pivot = found->value;
  const double weight = weights_[leaving] / (pivot * pivot);
  for (const auto& [other, value] : vertex_.combination) {
    double& known = weights_[vertex_.held[other]];
    known = std::max(known, value * value * weight);
  }
  weights_[entering] = std::max(1.0, weight);
  move();
  vertex_.exchange(position, entering, rate > 0 ? Hold::upper : Hold::lower, pivot);
  return SimplexStep::moved;
}

}  // namespace tourney::workers::minlp
