#include "workers/minlp/solvers/spatial/relaxation/duality.hpp"

#include <algorithm>
#include <cmath>

#include "workers/minlp/solvers/spatial/relaxation/lagrangian.hpp"

// Turns the multipliers of an inexact LP solver into safe dual bounds, in the manner of Neumaier
// and Shcherbina (2004): for any multipliers, the minimum of the Lagrangian over the box is a
// bound.

namespace tourney::workers::minlp {
namespace {

/// A coefficient below this share of its row's largest is lost in the LP solver's tolerances.
constexpr double min_coefficient_share = 1e-9;
/// A cut's right-hand side may be this many times `largest_lp_bound`. Beyond that, its rounding
/// error makes it useless.
constexpr double max_cut_bound_factor = 100;
/// A smaller reduced cost is below the LP solver's dual tolerance, and is not worth using.
constexpr double min_reduced_cost = 1e-9;
/// A tightened range is widened by this share, for the rounding of the reduced cost.
constexpr double reduced_cost_margin = 1e-9;
/// A continuous range that would keep more of its width is left alone, since each change costs a
/// propagation and new envelopes.
constexpr double max_kept_width_share = 0.95;

}  // namespace

std::optional<Row> row_for(Inequality inequality, const Box& box) {
  double largest = 0;
  for (const Term& term : inequality.terms) largest = std::max(largest, std::abs(term.coefficient));
  Row row{{}, {inequality.min, infinity}};
  row.terms.reserve(inequality.terms.size());
  for (const Term& term : inequality.terms) {
    if (std::abs(term.coefficient) > min_coefficient_share * largest) {
      row.terms.push_back(term);
    } else {
      row.range.lower = add_down(row.range.lower, -(term.coefficient * box[term.variable]).upper);
    }
  }
  const bool usable =
      !row.terms.empty() && std::abs(row.range.lower) < max_cut_bound_factor * largest_lp_bound;
  return usable ? std::optional(std::move(row)) : std::nullopt;
}

void prove_bound(const Rows& rows, std::span<const double> multipliers, std::span<const Term> cost,
                 const Box& box, std::span<const double> point, DualCertificate& certificate) {
  thread_local Lagrangian lagrangian;
  lagrangian.assign(rows, multipliers, cost, box.size());
  lagrangian.minimise(box, point, certificate);
  if (!lagrangian.polish(box)) return;
  DualCertificate second;
  lagrangian.minimise(box, point, second);
  if (second.bound > certificate.bound) certificate = std::move(second);
}

void tighten_by_reduced_costs(const DualCertificate& certificate, double cutoff,
                              const std::vector<bool>& integer, Box& box,
                              std::vector<Index>& changed) {
  const double slack = add_up(cutoff, -certificate.bound);
  if (!std::isfinite(slack) || slack < 0) return;
  for (Index variable = 0; variable < box.size(); ++variable) {
    const double rate = certificate.reduced_costs[variable];
    Interval& range = box[variable];
    if (std::abs(rate) < min_reduced_cost) continue;
    const double reach = divide_up(slack, std::abs(rate)) * (1 + reduced_cost_margin);
    if (reach >= (integer[variable] ? 1 : max_kept_width_share) * range.width()) continue;
    Interval kept = rate > 0 ? Interval{range.lower, add_up(range.lower, reach)}
                             : Interval{add_down(range.upper, -reach), range.upper};
    if (integer[variable]) kept = round_inwards(kept);
    if (kept.contains(range)) continue;
    range = intersect(range, kept);
    changed.push_back(variable);
  }
}

}  // namespace tourney::workers::minlp
