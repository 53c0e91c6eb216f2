#include "workers/minlp/solvers/spatial/relaxation/duality.hpp"

#include <algorithm>
#include <cmath>

#include "workers/minlp/solvers/spatial/relaxation/lagrangian.hpp"

namespace tourney::workers::minlp {

std::optional<Row> row_for(Inequality inequality, const Box& box) {
  double largest = 0;
  for (const Term& term : inequality.terms) largest = std::max(largest, std::abs(term.coefficient));
  Row row{{}, {inequality.min, infinity}};
  row.terms.reserve(inequality.terms.size());
  for (const Term& term : inequality.terms) {
    if (std::abs(term.coefficient) > 1e-9 * largest) {
      row.terms.push_back(term);
    } else {
      row.range.lower = add_down(row.range.lower, -(term.coefficient * box[term.variable]).upper);
    }
  }
  const bool usable = !row.terms.empty() && std::abs(row.range.lower) < 100 * largest_lp_bound;
  return usable ? std::optional(std::move(row)) : std::nullopt;
}

void prove_bound(const Rows& rows, std::span<const double> multipliers, std::span<const Term> cost,
                 const Box& box, std::span<const double> point, DualProof& proof) {
  thread_local Lagrangian lagrangian;
  lagrangian.assign(rows, multipliers, cost, box.size());
  lagrangian.minimise(box, point, proof);
  if (!lagrangian.polish(box)) return;
  DualProof second;
  lagrangian.minimise(box, point, second);
  if (second.bound > proof.bound) proof = std::move(second);
}

void tighten_by_reduced_costs(const DualProof& proof, double cutoff,
                              const std::vector<bool>& integer, Box& box,
                              std::vector<Index>& changed) {
  const double slack = add_up(cutoff, -proof.bound);
  if (!std::isfinite(slack) || slack < 0) return;
  for (Index variable = 0; variable < box.size(); ++variable) {
    const double rate = proof.reduced_costs[variable];
    Interval& range = box[variable];
    if (std::abs(rate) < 1e-9) continue;
    const double reach = divide_up(slack, std::abs(rate)) * (1 + 1e-9);
    if (reach >= (integer[variable] ? 1 : 0.95) * range.width()) continue;
    Interval kept = rate > 0 ? Interval{range.lower, add_up(range.lower, reach)}
                             : Interval{add_down(range.upper, -reach), range.upper};
    if (integer[variable]) kept = whole(kept);
    if (kept.contains(range)) continue;
    range = meet(range, kept);
    changed.push_back(variable);
  }
}

}  // namespace tourney::workers::minlp
