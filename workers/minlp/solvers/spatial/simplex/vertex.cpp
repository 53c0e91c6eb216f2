#include "workers/minlp/solvers/spatial/simplex/vertex.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tourney::workers::minlp {
namespace {

/// Smaller entries of a solution are what rounding leaves of zero.
constexpr double solve_noise = 1e-13;
/// This stands for a rate of zero that is already listed.
constexpr double listed_rate = 1e-100;
/// A constraint that admits zero starts there if its bounds are farther off than this, since a
/// distant vertex costs digits.
constexpr double max_starting_bound = 1e6;
/// Factorising an entry takes as long as reading this many.
constexpr double effort_per_factorised_entry = 12;
/// A solve takes these efforts for each entry of the updates, each position, and each nonzero of
/// its result.
constexpr double effort_per_update_entry = 0.4;
constexpr double effort_per_solved_position = 0.3;
constexpr double effort_per_solved_entry = 7;

}  // namespace

Hold Vertex::nearest_hold(int constraint) const {
  const Interval range = program.ranges[constraint];
  if (std::min(-range.lower, range.upper) > max_starting_bound) return Hold::between;
  return std::abs(range.lower) <= std::abs(range.upper) ? Hold::lower : Hold::upper;
}

void Vertex::start(const Basis& basis) {
  holds.resize(program.constraints());
  values.resize(program.constraints());
  rates_.assign(program.constraints(), 0);
  dense.assign(program.dimension, 0);
  held.clear();
  for (int constraint = 0; constraint < program.constraints(); ++constraint) {
    Hold& hold = holds[constraint] = basis[program.origins[constraint]];
    if (hold == Hold::slack) continue;
    if (hold == Hold::anywhere || std::isinf(held_value(constraint)))
      hold = nearest_hold(constraint);
    held.push_back(constraint);
  }
  cost.assign(program.dimension, 0);
  for (const auto& [column, value] : program.cost) cost[column] += value;
  refresh();
}

void Vertex::refresh() {
  // The factorisation may drop constraints and add others, so the holds are set again after it.
  combination.clear();
  for (const int constraint : held) combination.push_back({constraint, 0});
  factors.factorise(program.normals, program.dimension, held, stop);
  for (const int constraint : held) {
    rates_[constraint] = 1;
    if (holds[constraint] == Hold::slack) holds[constraint] = nearest_hold(constraint);
  }
  for (const SparseEntry& former : combination) {
    if (rates_[former.index] == 0) holds[former.index] = Hold::slack;
  }
  for (const int constraint : held) rates_[constraint] = 0;
  effort += effort_per_factorised_entry * (factors.entries() + program.dimension);
  compute_values();
  compute_multipliers();
}

void Vertex::compute_values() {
  for (int position = 0; position < program.dimension; ++position)
    dense[position] = held_value(held[position]);
  factors.solve_transposed(dense);
  for (int position = 0; position < program.dimension; ++position)
    values[factors.row_at(position)] = std::exchange(dense[position], 0);
  for (int row = program.dimension; row < program.constraints(); ++row)
    values[row] = program.normals.dot(row, values);
  effort += factors.entries() + program.normals.entries();
}

void Vertex::compute_multipliers() {
  multipliers.resize(program.dimension);
  for (int column = 0; column < program.dimension; ++column)
    multipliers[factors.position_of(column)] = cost[column];
  factors.solve(multipliers);
  effort += factors.entries() + program.dimension;
}

void Vertex::restore_cost() {
  std::ranges::fill(cost, 0);
  for (const auto& [column, value] : program.cost) cost[column] += value;
  compute_multipliers();
}

void Vertex::express(int constraint) {
  for (const auto& [column, value] : program.normals[constraint])
    dense[factors.position_of(column)] += value;
  factors.solve(dense);
  combination.clear();
  for_each_nonzero(dense, [&](int position) {
    const double value = std::exchange(dense[position], 0);
    if (std::abs(value) > solve_noise) combination.push_back({position, value});
  });
  effort += effort_per_solved_position * program.dimension +
            effort_per_solved_entry * static_cast<double>(combination.size());
}

void Vertex::follow() {
  factors.solve_transposed(dense);
  edge.clear();
  for_each_nonzero(dense, [&](int position) {
    const int column = factors.row_at(position);
    const double rate = std::exchange(dense[position], 0);
    if (std::abs(rate) <= solve_noise) return;
    edge.push_back({column, 0});
    rates_[column] = rate;
    for (const auto& [row, value] : program.by_column[column]) {
      if (rates_[row] == 0) edge.push_back({row, 0});
      const double sum = rates_[row] + rate * value;
      rates_[row] = sum == 0 ? listed_rate : sum;
    }
    effort += static_cast<double>(program.by_column[column].size());
  });
  for (auto& [constraint, rate] : edge) rate = std::exchange(rates_[constraint], 0);
  effort += effort_per_update_entry * factors.update_entries() +
            effort_per_solved_position * program.dimension +
            effort_per_solved_entry * static_cast<double>(edge.size());
}

void Vertex::solve_direction(std::vector<double>& direction) {
  factors.solve_transposed(dense);
  direction.assign(program.dimension, 0);
  for_each_nonzero(dense, [&](int position) {
    direction[factors.row_at(position)] = std::exchange(dense[position], 0);
  });
  effort += effort_per_update_entry * factors.update_entries() +
            effort_per_solved_position * program.dimension;
}

void Vertex::exchange(int position, int constraint, Hold hold, double pivot) {
  const double multiplier = multipliers[position] / pivot;
  for (const auto& [other, value] : combination) multipliers[other] -= multiplier * value;
  multipliers[position] = multiplier;
  holds[held[position]] = Hold::slack;
  holds[constraint] = hold;
  held[position] = constraint;
  factors.replace(position, combination);
}

double Vertex::true_cost() const {
  double sum = 0;
  for (const auto& [column, value] : program.cost) sum += value * values[column];
  return program.fixed_cost + program.cost_unit * sum;
}

}  // namespace tourney::workers::minlp
