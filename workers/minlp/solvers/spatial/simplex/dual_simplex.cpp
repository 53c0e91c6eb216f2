#include "workers/minlp/solvers/spatial/simplex/dual_simplex.hpp"

#include <algorithm>
#include <cmath>

// The dual simplex method with steepest-edge pricing (Forrest and Goldfarb, 1992), and with the
// ratio test that flips bounds, Harris's tolerance and the cost shifting of Koberstein (2005).

namespace tourney::workers::minlp {
namespace {

/// A multiplier near zero is moved between one and two times this far from it, which breaks the
/// ties that would stall the method.
constexpr double cost_perturbation = 1e-7;
/// A wider constraint is not moved to its other bound at the start, as that vertex is far off.
constexpr double max_flipped_width = 1e5;
/// A pivot below this share of the largest that the step could have had is passed over for that.
constexpr double min_pivot_share = 0.01;
/// A pivot is computed twice, and if the two differ by more than this share the factors are worn.
constexpr double max_pivot_disagreement = 1e-6;
/// Devex's rough weights serve for this many steps, which is all that most solves take. Exact ones
/// cost half as much again for each step, and save many steps in a long solve.
constexpr int devex_steps = 30;
/// The weights are estimates, and this keeps them positive.
constexpr double min_edge_weight = 1e-4;

}  // namespace

inline void DualSimplex::note_if_violated(int constraint) {
  if (vertex_.program.ranges[constraint].excess(vertex_.values[constraint]) <=
          vertex_.program.tolerances[constraint] ||
      listed_[constraint] != 0 || vertex_.holds[constraint] != Hold::slack) {
    return;
  }
  listed_[constraint] = 1;
  violated_.push_back(constraint);
}

void DualSimplex::list_violations() {
  listed_.assign(vertex_.program.constraints(), 0);
  violated_.clear();
  for (int constraint = 0; constraint < vertex_.program.constraints(); ++constraint)
    note_if_violated(constraint);
}

void DualSimplex::set_multiplier(int position, double to) {
  double& multiplier = vertex_.multipliers[position];
  vertex_.program.normals.add_to(vertex_.cost, vertex_.held[position], to - multiplier);
  multiplier = to;
}

bool DualSimplex::begin(bool flipping) {
  list_violations();
  if (violated_.empty()) return false;
  weights_.assign(vertex_.program.constraints(), 1);
  steps_ = 0;
  flips_.clear();
  for (int position = 0; position < vertex_.program.dimension; ++position) {
    const int constraint = vertex_.held[position];
    const double width = vertex_.program.ranges[constraint].width();
    const double sign = vertex_.optimal_sign(constraint);
    const double room = sign * vertex_.multipliers[position];
    if (width == 0 || room >= cost_perturbation) continue;
    if (flipping && room < -cost_perturbation && width < max_flipped_width) {
      flips_.push_back(position);
    } else {
      set_multiplier(position, sign * cost_perturbation * (1 + random_.uniform()));
    }
  }
  flip();
  return true;
}

int DualSimplex::most_violated() {
  int best = -1;
  double steepest = 0;
  vertex_.effort += 2 * static_cast<double>(violated_.size());
  std::erase_if(violated_, [&](int constraint) {
    const double excess = vertex_.program.ranges[constraint].excess(vertex_.values[constraint]);
    if (excess <= vertex_.program.tolerances[constraint] ||
        vertex_.holds[constraint] != Hold::slack) {
      listed_[constraint] = 0;
      return true;
    }
    if (excess * excess > steepest * weights_[constraint]) {
      steepest = excess * excess / weights_[constraint];
      best = constraint;
    }
    return false;
  });
  return best;
}

int DualSimplex::ratio_test(double sign, double violation, double tolerance) {
  const auto width_at = [&](int position) {
    const int constraint = vertex_.held[position];
    return vertex_.holds[constraint] == Hold::between ? infinity
                                                      : vertex_.program.ranges[constraint].width();
  };
  breakpoints_.clear();
  for (const auto& [position, value] : vertex_.combination) {
    const double side = vertex_.optimal_sign(vertex_.held[position]);
    if (side * sign * value < 0 || std::abs(value) < min_simplex_pivot || width_at(position) == 0)
      continue;
    breakpoints_.push_back(
        {position, std::max(0.0, side * vertex_.multipliers[position]), std::abs(value)});
  }
  // Each pass takes the breakpoints that tie within the tolerance. If flipping them all leaves the
  // constraint violated, the step goes on past them.
  flips_.clear();
  Breakpoint chosen{-1, 0, 0};
  std::size_t flips_before_chosen = 0;
  for (auto first = breakpoints_.begin(); violation > tolerance;) {
    if (first == breakpoints_.end()) return -1;
    double reach = infinity;
    for (auto point = first; point != breakpoints_.end(); ++point) {
      if (point->room + dual_tolerance < reach * point->rate)
        reach = (point->room + dual_tolerance) / point->rate;
    }
    vertex_.effort += 2 * static_cast<double>(breakpoints_.end() - first);
    const auto last = std::partition(first, breakpoints_.end(), [&](const Breakpoint& point) {
      return !(point.room > reach * point.rate);
    });
    if (last == first) return -1;
    const Breakpoint& largest = *std::ranges::max_element(first, last, {}, &Breakpoint::rate);
    if (largest.rate > min_pivot_share * std::min(1.0, chosen.rate)) {
      chosen = largest;
      flips_before_chosen = flips_.size();
    }
    for (; first != last; ++first) {
      violation -= first->rate * width_at(first->position);
      flips_.push_back(first->position);
    }
  }
  flips_.resize(flips_before_chosen);
  return chosen.position;
}

void DualSimplex::move(double length) {
  for (const auto& [constraint, rate] : vertex_.edge) {
    vertex_.values[constraint] += length * rate;
    note_if_violated(constraint);
  }
}

void DualSimplex::flip() {
  if (flips_.empty()) return;
  for (const int position : flips_) {
    const int constraint = vertex_.held[position];
    const double sign = vertex_.optimal_sign(constraint);
    vertex_.dense[position] = sign * vertex_.program.ranges[constraint].width();
    vertex_.holds[constraint] = sign > 0 ? Hold::upper : Hold::lower;
  }
  vertex_.follow();
  move(1);
}

void DualSimplex::update_weights(int entering, int position, double pivot) {
  // An edge is measured by the multipliers of the rows alone.
  const int dimension = vertex_.program.dimension;
  const bool devex = ++steps_ <= devex_steps;
  double weight = entering >= dimension ? 1 : min_edge_weight;
  for (const auto& [other, value] : vertex_.combination) {
    if (vertex_.held[other] < dimension) continue;
    weight += value * value;
    if (!devex) vertex_.dense[other] = value;
  }
  weights_[vertex_.held[position]] =
      std::max(devex ? 1 : min_edge_weight, weight / (pivot * pivot));
  if (devex) {
    weight /= pivot * pivot;
    for (const auto& [constraint, rate] : vertex_.edge)
      weights_[constraint] = std::max(weights_[constraint], rate * rate * weight);
    return;
  }
  vertex_.solve_direction(direction_);
  for (const auto& [constraint, rate] : vertex_.edge) {
    if (vertex_.holds[constraint] != Hold::slack) continue;
    const double ratio = rate / pivot;
    const double product = vertex_.program.normals.dot(constraint, direction_);
    weights_[constraint] = std::max(constraint >= dimension ? 1 : min_edge_weight,
                                    weights_[constraint] + ratio * (ratio * weight - 2 * product));
  }
  vertex_.effort += 4 * static_cast<double>(vertex_.edge.size());
}

SimplexStep DualSimplex::step() {
  const auto refresh = [&] {
    vertex_.refresh();
    list_violations();
    return SimplexStep::moved;
  };
  if (vertex_.factors.worn()) refresh();
  const int entering = most_violated();
  if (entering < 0) return SimplexStep::finished;
  vertex_.express(entering);
  const Interval range = vertex_.program.ranges[entering];
  const double sign = vertex_.values[entering] < range.lower ? 1 : -1;
  const int position = ratio_test(sign, range.excess(vertex_.values[entering]),
                                  vertex_.program.tolerances[entering]);
  if (position < 0) {
    contradiction_ = {entering, sign};
    return SimplexStep::infeasible;
  }
  flip();

  const double pivot = std::ranges::find(vertex_.combination, position, &SparseEntry::index)->value;
  vertex_.dense[position] = 1;
  vertex_.follow();
  const auto again = std::ranges::find(vertex_.edge, entering, &SparseEntry::index);
  if (again == vertex_.edge.end() ||
      !(std::abs(again->value - pivot) <= max_pivot_disagreement * std::abs(pivot))) {
    return vertex_.factors.replacements() > 0 ? refresh() : SimplexStep::stuck;
  }
  // A multiplier of the wrong sign, which the tolerance allows, would make the step go backwards.
  if (sign * vertex_.multipliers[position] / pivot < 0) set_multiplier(position, 0);
  const int leaving = vertex_.held[position];
  update_weights(entering, position, pivot);
  move(((sign > 0 ? range.lower : range.upper) - vertex_.values[entering]) / pivot);
  vertex_.exchange(position, entering, sign > 0 ? Hold::lower : Hold::upper, pivot);
  note_if_violated(leaving);
  return SimplexStep::moved;
}

}  // namespace tourney::workers::minlp
