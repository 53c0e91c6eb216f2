#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "workers/minlp/solvers/spatial/envelopes/envelopes.hpp"

namespace tourney::workers::minlp {

/// A constraint of the linear relaxation.
struct Row {
  std::vector<Term> terms;
  Interval range;
  /// The auxiliary that it estimates, if any.
  std::optional<Index> head = {};
  /// Set if a smaller box would give a tighter row; with the bounds that it was drawn on.
  std::optional<Facet> facet = {};
  std::array<Interval, 3> drawn_on = {};
};

/// Nodes share their rows, which never change.
using Rows = std::vector<std::shared_ptr<const Row>>;

/// The LP solver takes a bound beyond this for none.
inline constexpr double largest_lp_bound = 1e11;

/// A row that `inequality` implies in `box`, less the coefficients too small for an LP solver.
/// There is none if the rest is of no use to one.
std::optional<Row> row_for(Inequality inequality, const Box& box);

struct DualProof {
  /// No point of the box that satisfies the rows costs less.
  double bound = -infinity;
  /// By variable: what each unit away from its cheaper bound adds to that.
  std::vector<double> reduced_costs;
};

/// The one assumption of the proofs. A sum of numbers whose absolute values add up to `size` is the
/// coefficient of a variable, which may go as far as `bound`. It is taken for zero if rounding in
/// the data explains it and there is no such bound, or only one that is written to mean none.
inline bool counts_as_zero(double sum, double size, double bound) {
  return std::abs(sum) <= data_error * size && std::abs(bound) >= solver_infinity;
}

/// Weak duality holds for any multipliers, so this bound does not depend on the LP solver having
/// done its work well. It leaves room for rounding in the data, by the sizes of the terms at
/// `point`.
void prove_bound(const Rows& rows, std::span<const double> multipliers, std::span<const Term> cost,
                 const Box& box, std::span<const double> point, DualProof& proof);

/// Cuts off what `proof` shows to cost more than `cutoff`, and adds those variables to `changed`.
void tighten_by_reduced_costs(const DualProof& proof, double cutoff,
                              const std::vector<bool>& integer, Box& box,
                              std::vector<Index>& changed);

}  // namespace tourney::workers::minlp
