#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "workers/minlp/solvers/spatial/envelopes/envelopes.hpp"

// The rows of the linear relaxation, and the dual bounds that weak duality derives from them.

namespace tourney::workers::minlp {

/// A Row is a constraint of the linear relaxation.
struct Row {
  std::vector<Term> terms;
  Interval range;
  /// An estimator names the auxiliary that it estimates.
  std::optional<Index> head = {};
  /// If a smaller box would give a tighter row, these two hold its facet and the bounds that it was
  /// built on.
  std::optional<Facet> facet = {};
  std::array<Interval, 3> built_on = {};
};

/// Nodes share their rows, which never change.
using Rows = std::vector<std::shared_ptr<const Row>>;

/// A Combination weighs rows: each term holds the index of a row and its multiplier.
using Combination = std::vector<Term>;

/// A bound beyond this is not given to the LP solver, whose tolerances could not cope with it.
inline constexpr double largest_lp_bound = 1e11;

/// Returns a row that `inequality` implies in `box`, without the coefficients that are too small
/// for an LP solver. There is none if the rest is of no use to one.
std::optional<Row> row_for(Inequality inequality, const Box& box);

/// A DualCertificate is a safe dual bound, with the reduced costs that go with it.
struct DualCertificate {
  /// No point of the box that satisfies the rows costs less.
  double bound = -infinity;
  /// Each unit that a variable moves away from its cheaper bound adds at least this to the cost.
  std::vector<double> reduced_costs;
};

/// Tells whether a variable's coefficient `sum`, added up from numbers of total absolute value
/// `size`, is taken for zero. It is if rounding in the data explains it, and the variable's `bound`
/// is infinite or written to mean that. This is the one assumption behind the dual bounds.
inline bool counts_as_zero(double sum, double size, double bound) {
  return std::abs(sum) <= data_error * size && std::abs(bound) >= solver_infinity;
}

/// Fills `certificate` with a lower bound on `cost` over the rows and the box. Weak duality holds
/// for any multipliers, so the bound does not depend on the LP solver having done its work well. It
/// leaves room for rounding in the data, by the sizes of the terms at `point`.
void prove_bound(const Rows& rows, std::span<const double> multipliers, std::span<const Term> cost,
                 const Box& box, std::span<const double> point, DualCertificate& certificate);

/// Cuts off the parts of `box` that `certificate` shows to cost more than `cutoff`, and appends
/// those variables to `changed`.
void tighten_by_reduced_costs(const DualCertificate& certificate, double cutoff,
                              const std::vector<bool>& integer, Box& box,
                              std::vector<Index>& changed);

}  // namespace tourney::workers::minlp
