#include "workers/minlp/solvers/spatial/relaxation/linear_program.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "workers/minlp/solvers/spatial/reformulation/interruption.hpp"

// Checks each answer of the simplex method. An optimum must be matched by a safe dual bound, and
// infeasibility needs a Farkas certificate. If the check fails, the LP goes to Clp, and then to Clp
// without scaling. An unbounded LP is solved on an artificial box, to get a point to branch on.

namespace tourney::workers::minlp {
namespace {

/// These two model the microseconds that a solve takes, and only share out the work.
constexpr double work_per_lp = 3;
constexpr double work_per_effort = 0.002;
/// A certificate of infeasibility must be violated by this much for each unit of its largest
/// multiplier, so that an LP that is only just infeasible closes no node.
constexpr double min_farkas_violation = 1e-9;
/// A safe bound that falls short of the claimed optimum by more than these is worth another
/// attempt.
constexpr double relative_bound_shortfall = 1e-5;
constexpr double absolute_bound_shortfall = 3e-7;
/// On some models such attempts never help. So once fewer than one in this many have, only one
/// shortfall in this many gets them.
constexpr int shortfalls_per_attempt = 16;
/// The simplex method usually takes a few pivots for each row and column. More than this is
/// cycling.
constexpr int base_pivot_limit = 1000;
constexpr int pivot_limit_per_dimension = 10;
/// The method stops this share beyond a cutoff, so that the safe bound is beyond it too.
constexpr double cutoff_margin = 1e-7;
/// An unbounded LP is tried on a small artificial box first, whose vertices give better cuts, and
/// on a large one if the small one is infeasible.
constexpr double near_artificial_bound = 1e4;
constexpr double far_artificial_bound = 1e9;

}  // namespace

Box artificial_box(Box box, double reach) {
  for (Interval& range : box) {
    range = within_reach(range, largest_lp_bound);
    const double centre = range.clamp(0);
    const double distance = std::max(reach, std::abs(centre));
    range = {std::isinf(range.lower) ? centre - distance : range.lower,
             std::isinf(range.upper) ? centre + distance : range.upper};
  }
  return box;
}

LinearProgram::LinearProgram(std::vector<Index> columns, Index variables,
                             const std::atomic<bool>& stop)
    : columns_(std::move(columns)),
      column_of_(variables, -1),
      stop_(stop),
      simplex_(stop),
      basis_(columns_.size(), Hold::anywhere),
      point_(variables) {
  for (int column = 0; column < std::ssize(columns_); ++column)
    column_of_[columns_[column]] = column;
}

void LinearProgram::set_rows(Rows rows, std::size_t kept, const Basis& basis) {
  rows_.resize(kept);
  std::ranges::move(rows, std::back_inserter(rows_));
  if (basis.empty()) {
    basis_.resize(columns_.size() + kept);
  } else {
    basis_ = basis;
  }
  basis_.resize(columns_.size() + rows_.size(), Hold::slack);
}

std::vector<Combination> LinearProgram::tableau(std::span<const Index> variables) {
  std::vector<int> columns;
  for (const Index variable : variables) columns.push_back(column_of_[variable]);
  return has_tableau_ ? simplex_.tableau(columns) : std::vector<Combination>{};
}

double LinearProgram::work() const { return work_ + work_per_effort * simplex_.effort(); }

void LinearProgram::read_solution(const Box& box) {
  has_point_ = answer_.status == LpAnswer::Status::optimal;
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    const double value = answer_.values[column];
    has_point_ = has_point_ && std::isfinite(value);
    point_[columns_[column]] = box[columns_[column]].clamp(value);
  }
  prove_bound(rows_, answer_.multipliers, cost_, box, point_, certificate_);
}

bool LinearProgram::proves_infeasible(const Box& box, std::span<const double> multipliers) {
  double largest = 0;
  for (const double multiplier : multipliers) largest = std::max(largest, std::abs(multiplier));
  for (const Index variable : columns_) point_[variable] = box[variable].clamp(0);
  DualCertificate contradiction;
  prove_bound(rows_, multipliers, {}, box, point_, contradiction);
  return contradiction.bound > min_farkas_violation * largest;
}

std::optional<double> LinearProgram::confirm(const Box& box) {
  has_point_ = false;
  certificate_.bound = -infinity;
  switch (answer_.status) {
    case LpAnswer::Status::infeasible:
      // Both signs are tried, so nothing depends on a solver's convention.
      for (int sign = 0; sign < 2; ++sign) {
        if (proves_infeasible(box, answer_.multipliers)) return infinity;
        for (double& multiplier : answer_.multipliers) multiplier = -multiplier;
      }
      return std::nullopt;
    case LpAnswer::Status::optimal: {
      read_solution(box);
      const double shortfall =
          relative_bound_shortfall * std::abs(answer_.cost) + absolute_bound_shortfall;
      const bool close = certificate_.bound >= answer_.cost - shortfall;
      return close && has_point_ ? std::optional(certificate_.bound) : std::nullopt;
    }
    case LpAnswer::Status::cut_off:
    case LpAnswer::Status::unfinished: read_solution(box); return certificate_.bound;
    default: return std::nullopt;
  }
}

void LinearProgram::solve_artificially(const Box& box,
                                       const std::function<void(const Box&)>& solve) {
  for (const double reach : {near_artificial_bound, far_artificial_bound}) {
    if (stop_ || has_point_) return;
    solve(artificial_box(box, reach));
    if (answer_.status == LpAnswer::Status::optimal) read_solution(box);
  }
}

double LinearProgram::solve_with_clp(ClpProgram& clp, const Box& box, ClpProgram::Attempt attempt) {
  double best = certificate_.bound;
  // An optimum that only lacks its bound goes straight to the exacting attempt.
  for (attempt.exacting = has_point_;; attempt.exacting = true) {
    if (attempt.exacting) attempt.method = LpMethod::primal;
    if (attempt.exacting && !has_point_) {
      basis_.assign(columns_.size(), Hold::anywhere);
      basis_.resize(columns_.size() + rows_.size(), Hold::slack);
    }
    answer_ = clp.solve(box, attempt, basis_);
    if (const auto bound = confirm(box)) return std::max(best, *bound);
    best = std::max(best, certificate_.bound);
    if (stop_ || (attempt.exacting && has_point_)) return best;
    if (answer_.status == LpAnswer::Status::infeasible &&
        proves_infeasible(box, clp.least_violation())) {
      return infinity;
    }
    if (attempt.exacting || answer_.status == LpAnswer::Status::unbounded) break;
  }
  solve_artificially(box, [&](const Box& bounded) {
    answer_ = clp.solve(bounded, {.max_pivots = attempt.max_pivots}, basis_);
  });
  return std::max(best, certificate_.bound);
}

double LinearProgram::solve(const Box& box, LpLimits limits, LpMethod method) {
  throw_if_stopped(stop_);
  const int cycling =
      base_pivot_limit + pivot_limit_per_dimension * static_cast<int>(basis_.size());
  const int max_pivots = std::min(limits.pivots, cycling);
  work_ += work_per_lp;
  answer_.values.assign(columns_.size(), 0);
  simplex_.load(columns_, rows_, cost_, box, basis_);
  const double cutoff = limits.cutoff + cutoff_margin * (1 + std::abs(limits.cutoff));
  simplex_.solve(method, max_pivots, cutoff, basis_, answer_);
  std::optional<double> bound = confirm(box);
  if (answer_.status == LpAnswer::Status::cut_off && certificate_.bound < limits.cutoff) {
    simplex_.solve(method, max_pivots, infinity, basis_, answer_);
    bound = confirm(box);
  }
  const bool cycled = answer_.status == LpAnswer::Status::unfinished && max_pivots == cycling;
  has_tableau_ = bound && has_point_;
  if ((bound && !cycled) || stop_) return bound.value_or(certificate_.bound);

  if (answer_.status == LpAnswer::Status::unbounded) {
    solve_artificially(box, [&](const Box& bounded) {
      simplex_.load(columns_, rows_, cost_, bounded, basis_);
      simplex_.solve(LpMethod::dual, max_pivots, infinity, basis_, answer_);
    });
    if (has_point_) return certificate_.bound;
  }

  const bool shortfall = has_point_;
  if (shortfall && ++shortfalls_ > shortfalls_per_attempt * (mended_ + 1) &&
      shortfalls_ % shortfalls_per_attempt != 0) {
    return certificate_.bound;
  }
  const double before = certificate_.bound;
  ClpProgram clp(columns_, column_of_, rows_, cost_, stop_);
  const double found = solve_with_clp(clp, box, {.method = method, .max_pivots = max_pivots});
  work_ += clp.work();
  const double gain = relative_bound_shortfall * std::abs(found) + absolute_bound_shortfall;
  mended_ += shortfall && found - gain > before ? 1 : 0;
  return found;
}

}  // namespace tourney::workers::minlp
