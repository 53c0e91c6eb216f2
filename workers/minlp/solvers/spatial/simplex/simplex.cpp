#include "workers/minlp/solvers/spatial/simplex/simplex.hpp"

#include <algorithm>
#include <cmath>

// The dual method makes the vertex feasible, for a cost that it shifts as it needs. The primal
// method then makes it optimal for the true cost. So neither needs a first phase.

namespace tourney::workers::minlp {
namespace {

/// Rounding errors can undo either method's result. If they still do after this many turns of
/// both, the solve has failed.
constexpr int max_simplex_turns = 6;
/// Loading an entry takes as long as reading this many.
constexpr double effort_per_loaded_entry = 8;

}  // namespace

void Simplex::load(std::span<const Index> columns, const Rows& rows, std::span<const Term> cost,
                   const Box& box, const Basis& basis) {
  vertex_.program.assign(columns, rows, cost, box, basis);
  vertex_.effort += effort_per_loaded_entry *
                    (vertex_.program.normals.entries() + static_cast<double>(basis.size()));
  vertex_.start(basis);
  columns_ = static_cast<int>(columns.size());
  pivots_ = 0;
}

bool Simplex::accurate() const {
  return std::ranges::all_of(vertex_.held, [&](int constraint) {
    return std::abs(vertex_.values[constraint] - vertex_.held_value(constraint)) <=
           vertex_.program.tolerances[constraint];
  });
}

LpAnswer::Status Simplex::pivot(LpMethod method, int max_pivots, double cutoff) {
  using Status = LpAnswer::Status;
  for (int turn = 0; turn < max_simplex_turns; ++turn) {
    const int pivots_before = pivots_;
    SimplexStep step = SimplexStep::finished;
    if (dual_.begin(method == LpMethod::dual && turn == 0)) {
      while ((step = dual_.step()) == SimplexStep::moved) {
        if (++pivots_ >= max_pivots || vertex_.stop || vertex_.true_cost() > cutoff) break;
      }
      if (step == SimplexStep::infeasible) return Status::infeasible;
      vertex_.restore_cost();
      if (step == SimplexStep::moved)
        return pivots_ >= max_pivots || vertex_.stop ? Status::unfinished : Status::cut_off;
    }
    if (step == SimplexStep::stuck) return Status::failed;
    primal_.begin();
    while ((step = primal_.step()) == SimplexStep::moved) {
      if (++pivots_ >= max_pivots || vertex_.stop) return Status::unfinished;
    }
    if (step != SimplexStep::finished)
      return step == SimplexStep::unbounded ? Status::unbounded : Status::failed;
    if (pivots_ == pivots_before) return Status::optimal;
    vertex_.compute_values();
    if (!accurate()) vertex_.refresh();
  }
  return Status::failed;
}

SparseEntry Simplex::true_multiplier(int constraint, double multiplier) const {
  return {vertex_.program.origins[constraint] - columns_,
          multiplier / vertex_.program.units[constraint]};
}

void Simplex::solve(LpMethod method, int max_pivots, double cutoff, Basis& basis,
                    LpAnswer& answer) {
  const ScaledProgram& program = vertex_.program;
  answer.status = pivot(method, max_pivots, cutoff);
  answer.cost = vertex_.true_cost();
  for (int constraint = 0; constraint < program.constraints(); ++constraint)
    basis[program.origins[constraint]] = vertex_.holds[constraint];
  for (int column = 0; column < program.dimension; ++column) {
    const double value =
        vertex_.holds[column] == Hold::slack ? vertex_.values[column] : vertex_.held_value(column);
    answer.values[program.origins[column]] = value * program.units[column];
  }
  answer.multipliers.assign(basis.size() - columns_, 0);
  const auto give = [&](int constraint, double multiplier) {
    const auto [row, value] = true_multiplier(constraint, multiplier);
    if (row >= 0) answer.multipliers[row] = value;
  };
  if (answer.status == LpAnswer::Status::infeasible) {
    const auto [constraint, sign] = dual_.contradiction();
    give(constraint, sign);
    for (const auto& [position, value] : vertex_.combination)
      give(vertex_.held[position], -sign * value);
    return;
  }
  for (int position = 0; position < program.dimension; ++position)
    give(vertex_.held[position], program.cost_unit * vertex_.multipliers[position]);
}

std::vector<Combination> Simplex::tableau(std::span<const int> columns) {
  const ScaledProgram& program = vertex_.program;
  const auto kept = std::span(program.origins).first(program.dimension);
  std::vector<Combination> combinations;
  for (const int origin : columns) {
    const auto found = std::ranges::lower_bound(kept, origin);
    const auto column = static_cast<int>(found - kept.begin());
    if (found == kept.end() || *found != origin || vertex_.holds[column] != Hold::slack) continue;
    vertex_.express(column);
    Combination& rows = combinations.emplace_back();
    for (const auto& [position, value] : vertex_.combination) {
      const auto [row, multiplier] =
          true_multiplier(vertex_.held[position], value * program.units[column]);
      if (row >= 0) rows.push_back({static_cast<Index>(row), multiplier});
    }
  }
  return combinations;
}

}  // namespace tourney::workers::minlp
