#include "workers/minlp/solvers/spatial/relaxation/linear_program.hpp"

#include <ClpFactorization.hpp>
#include <ClpSimplex.hpp>
#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <span>
#include <utility>

#include "workers/clp/abort_guard.hpp"
#include "workers/clp/simplex_watcher.hpp"

// Drives Clp, and checks each of its answers. An optimum must be matched by a safe dual bound, and
// infeasibility needs a Farkas certificate. If the check fails, the LP is solved again by the
// primal simplex method without scaling, and at last on an artificial box, to get at least a point
// to branch on.

namespace tourney::workers::minlp {
namespace {

/// The low bits of a status byte hold the basis status, and the rest are Clp's working flags.
constexpr int clp_status_mask = 7;
/// This is a tenth of Clp's default, so that the LP notices the least violation that is separated.
constexpr double simplex_tolerance = 1e-8;
/// A second attempt asks for more exact reduced costs, since their errors weaken the dual bound.
constexpr double retry_tolerance_divisor = 100;
/// A row adds up many columns, so its bounds may be this many times as large as theirs.
constexpr double row_bound_factor = 1e4;
/// Smaller entries of the basis inverse are rounding noise. Any combination gives a valid cut.
constexpr double min_tableau_entry = 1e-13;
/// These four model the microseconds that a solve takes: a fixed cost, and a cost for each pivot
/// that grows with the LP's size. Setting up counts as some pivots. They only share out the work.
constexpr double lp_size_per_nonzero = 0.2;
constexpr double work_per_lp = 40;
constexpr int lp_setup_pivots = 15;
constexpr double pivot_work_per_size = 0.015;
/// A certificate of infeasibility must be violated by this much for each unit of its largest
/// multiplier, so that an LP that is only just infeasible closes no node.
constexpr double min_farkas_violation = 1e-9;
/// A safe bound that falls short of Clp's optimum by more than these is worth a second attempt.
constexpr double relative_bound_shortfall = 1e-5;
constexpr double absolute_bound_shortfall = 3e-7;
/// The simplex method usually takes a few pivots for each row and column. More than this is
/// cycling.
constexpr int base_pivot_limit = 1000;
constexpr int pivot_limit_per_dimension = 20;
/// An unbounded LP is tried on a small artificial box first, whose vertices give better cuts, and
/// on a large one if the small one is infeasible.
constexpr double near_artificial_bound = 1e4;
constexpr double far_artificial_bound = 1e9;

enum ClpStatus : int {
  clp_optimal,
  clp_infeasible,
  clp_unbounded,
  clp_out_of_iterations,
  clp_failed
};

/// Clp weighs infeasibility with 1e10, and aborts on a cost of 1e25. Larger costs than this are
/// scaled down.
constexpr double largest_cost = 1e8;

/// Clp has stalled once it refactorises this often with no pivot in between.
constexpr int idle_refactorisations = 100;
/// These two are Clp's codes for ClpModel::scaling and ClpSimplex::setPerturbation.
constexpr int geometric_scaling = 2;
constexpr int always_perturb = 50;
/// These bits of ClpModel::specialOptions select its mode for branch and bound, which checks and
/// refactorises less, and always gives a ray for an infeasible LP.
constexpr unsigned clp_shortcuts = 1024 | 128 | 4096 | 2048 | 32 | 2097152;

/// Returns an interval around `range` that has no finite end beyond `largest`.
Interval for_clp(Interval range, double largest) {
  return {range.lower < -largest ? -COIN_DBL_MAX : std::min(range.lower, largest),
          range.upper > largest ? COIN_DBL_MAX : std::max(range.upper, -largest)};
}

}  // namespace

LinearProgram::LinearProgram(std::vector<Index> columns, Index variables,
                             const std::atomic<bool>& stop)
    : columns_(std::move(columns)), column_of_(variables, -1), stop_(stop), point_(variables) {
  for (int column = 0; column < std::ssize(columns_); ++column)
    column_of_[columns_[column]] = column;
  start_afresh();
}

void LinearProgram::start_afresh() {
  simplex_ = std::make_unique<ClpSimplex>();
  const auto count = static_cast<int>(columns_.size());
  const std::vector<CoinBigIndex> starts(count + 1);
  simplex_->setLogLevel(0);
  simplex_->loadProblem(count, 0, starts.data(), nullptr, nullptr, nullptr, nullptr, nullptr,
                        nullptr, nullptr);
  simplex_->createStatus();
  simplex_->setPrimalTolerance(simplex_tolerance);
  simplex_->setDualTolerance(simplex_tolerance);
  simplex_->scaling(geometric_scaling);
  simplex_->setPerturbation(always_perturb);
  simplex_->setSpecialOptions(clp_shortcuts);

  // The factorisation keeps its arrays from one solve to the next.
  simplex_->factorization()->setPersistenceFlag(1);
  set_cost(std::exchange(cost_, {}));
  add_rows(std::exchange(rows_, {}));
}

LinearProgram::~LinearProgram() = default;

void LinearProgram::set_cost(std::span<const Term> cost) {
  for (const Term& term : cost_) simplex_->setObjectiveCoefficient(column_of_[term.variable], 0);
  cost_.assign(cost.begin(), cost.end());
  double largest = largest_cost;
  for (const Term& term : cost_) largest = std::max(largest, std::abs(term.coefficient));
  cost_unit_ = std::exp2(std::ceil(std::log2(largest / largest_cost)));
  for (const Term& term : cost_) {
    simplex_->setObjectiveCoefficient(column_of_[term.variable], term.coefficient / cost_unit_);
  }
}

void LinearProgram::set_rows(const Rows& rows, const Basis& basis) {
  const auto shared =
      std::mismatch(rows_.begin(), rows_.end(), rows.begin(), rows.end()).first - rows_.begin();
  std::vector<int> gone(rows_.size() - shared);
  std::iota(gone.begin(), gone.end(), shared);
  if (!gone.empty()) simplex_->deleteRows(static_cast<int>(gone.size()), gone.data());
  rows_.resize(shared);
  add_rows(std::span(rows).subspan(shared));
  if (!basis.empty()) std::ranges::copy(basis, simplex_->statusArray());
}

void LinearProgram::add_rows(std::span<const Rows::value_type> rows) {
  if (rows.empty()) return;
  throw_if_stopped(stop_);
  std::vector<double> lower;
  std::vector<double> upper;
  std::vector<CoinBigIndex> starts{0};
  std::vector<int> columns;
  std::vector<double> coefficients;
  for (const auto& row : rows) {
    const Interval range = for_clp(row->range, row_bound_factor * largest_lp_bound);
    lower.push_back(range.lower);
    upper.push_back(range.upper);
    for (const Term& term : row->terms) {
      columns.push_back(column_of_[term.variable]);
      coefficients.push_back(term.coefficient);
    }
    starts.push_back(static_cast<CoinBigIndex>(columns.size()));
  }
  simplex_->addRows(static_cast<int>(rows.size()), lower.data(), upper.data(), starts.data(),
                    columns.data(), coefficients.data());
  for (const auto& row : rows) {
    simplex_->setRowStatus(static_cast<int>(rows_.size()), ClpSimplex::basic);
    rows_.push_back(row);
  }
}

Basis LinearProgram::basis() const {
  Basis basis(simplex_->statusArray(), simplex_->statusArray() + columns_.size() + rows_.size());
  for (unsigned char& status : basis) status &= clp_status_mask;
  return basis;
}

std::vector<Combination> LinearProgram::tableau(std::span<const Index> variables) const {
  if (stop_ || rows_.empty() || simplex_->getNumElements() == 0) return {};
  ClpSimplex factorised(*simplex_);
  constexpr int keep_factorisation = 1;
  const SimplexWatcher watcher(stop_, idle_refactorisations);
  factorised.passInEventHandler(&watcher);
  if (!completes([&] { factorised.dual(0, keep_factorisation); }) ||
      factorised.status() != clp_optimal || factorised.rowArray(0) == nullptr)
    return {};
  std::vector<Combination> combinations;
  std::vector<double> multipliers(rows_.size());
  for (int index = 0; index < factorised.numberRows(); ++index) {
    const int column = factorised.pivotVariable()[index];
    if (column >= factorised.numberColumns() ||
        std::ranges::count(variables, columns_[column]) == 0)
      continue;
    factorised.getBInvRow(index, multipliers.data());
    Combination& combination = combinations.emplace_back();
    for (Index row = 0; row < rows_.size(); ++row) {
      if (std::abs(multipliers[row]) > min_tableau_entry)
        combination.push_back({row, multipliers[row]});
    }
  }
  factorised.finish();
  return combinations;
}

void LinearProgram::set_bounds(const Box& box, double reach) {
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    Interval range = for_clp(box[columns_[column]], largest_lp_bound);
    if (std::isfinite(reach)) {
      const double centre = range.clamp(0);
      if (range.lower == -COIN_DBL_MAX) range.lower = centre - std::max(reach, std::abs(centre));
      if (range.upper == COIN_DBL_MAX) range.upper = centre + std::max(reach, std::abs(centre));
    }
    simplex_->columnLower()[column] = range.lower;
    simplex_->columnUpper()[column] = range.upper;
  }
}

void LinearProgram::run(ClpSimplex& simplex, Method method) {
  const SimplexWatcher watcher(stop_, idle_refactorisations);
  simplex.passInEventHandler(&watcher);
  simplex.setWhatsChanged(0);
  const bool completed =
      completes([&] { method == Method::dual ? simplex.dual() : simplex.primal(); });
  const double size = simplex.numberRows() + simplex.numberColumns() +
                      lp_size_per_nonzero * simplex.getNumElements();
  work_ += work_per_lp +
           (lp_setup_pivots + simplex.numberIterations()) * (1 + pivot_work_per_size * size);
  if (completed || &simplex != simplex_.get()) return;
  const int iterations = simplex.maximumIterations();
  start_afresh();
  simplex_->setMaximumIterations(iterations);
  simplex_->setProblemStatus(clp_failed);
}

void LinearProgram::read_solution(const Box& box) {
  has_point_ = simplex_->status() == clp_optimal;
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    const double value = simplex_->primalColumnSolution()[column];
    has_point_ = has_point_ && std::isfinite(value);
    point_[columns_[column]] = box[columns_[column]].clamp(value);
  }
  multipliers_.assign(simplex_->dualRowSolution(), simplex_->dualRowSolution() + rows_.size());
  for (double& multiplier : multipliers_) multiplier *= cost_unit_;
  prove_bound(rows_, multipliers_, cost_, box, point_, certificate_);
}

bool LinearProgram::proves_infeasible(const Box& box, std::span<const double> multipliers) {
  double largest = 0;
  for (const double multiplier : multipliers) largest = std::max(largest, std::abs(multiplier));
  for (const Index variable : columns_) point_[variable] = box[variable].clamp(0);
  DualCertificate contradiction;
  prove_bound(rows_, multipliers, {}, box, point_, contradiction);
  return contradiction.bound > min_farkas_violation * largest;
}

bool LinearProgram::ray_proves_infeasible(const Box& box) {
  if (simplex_->internalRay() == nullptr) return false;
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): Clp hands over an array.
  const std::unique_ptr<double[]> ray(simplex_->infeasibilityRay());
  if (ray == nullptr) return false;
  const std::span multipliers(ray.get(), rows_.size());
  // Both signs are tried, so nothing depends on Clp's convention for the ray.
  for (int sign = 0; sign < 2; ++sign) {
    for (double& multiplier : multipliers) multiplier = -multiplier;
    if (proves_infeasible(box, multipliers)) return true;
  }
  return false;
}

bool LinearProgram::min_violation_proves_infeasible(const Box& box) {
  ClpSimplex elastic(*simplex_);
  std::fill_n(elastic.objective(), columns_.size(), 0.0);
  std::vector<int> rows;
  std::vector<double> signs;
  for (int row = 0; row < elastic.numberRows(); ++row) {
    rows.insert(rows.end(), {row, row});
    signs.insert(signs.end(), {1, -1});
  }
  std::vector<CoinBigIndex> starts(rows.size() + 1);
  std::iota(starts.begin(), starts.end(), 0);
  const std::vector<double> ones(rows.size(), 1);
  elastic.addColumns(static_cast<int>(rows.size()), nullptr, nullptr, ones.data(), starts.data(),
                     rows.data(), signs.data());
  run(elastic, Method::primal);
  return proves_infeasible(box, {elastic.dualRowSolution(), rows_.size()});
}

std::optional<double> LinearProgram::confirm(const Box& box) {
  has_point_ = false;
  certificate_.bound = -infinity;
  switch (simplex_->status()) {
    case clp_infeasible:
      if (ray_proves_infeasible(box)) return infinity;
      if (!stop_ && min_violation_proves_infeasible(box)) return infinity;
      return std::nullopt;
    case clp_unbounded: return std::nullopt;
    case clp_optimal: {
      read_solution(box);
      const double claimed = cost_unit_ * simplex_->objectiveValue();
      const bool close = certificate_.bound >= claimed -
                                                   relative_bound_shortfall * std::abs(claimed) -
                                                   absolute_bound_shortfall;

      return close && has_point_ ? std::optional(certificate_.bound) : std::nullopt;
    }
    case clp_out_of_iterations: read_solution(box); return certificate_.bound;
    default: return std::nullopt;
  }
}

double LinearProgram::solve(const Box& box, int iterations, Method method) {
  throw_if_stopped(stop_);
  simplex_->setMaximumIterations(std::min(
      iterations, base_pivot_limit + pivot_limit_per_dimension *
                                         (simplex_->numberRows() + simplex_->numberColumns())));
  set_bounds(box, infinity);
  run(*simplex_, method);
  if (const auto bound = confirm(box)) return *bound;
  if (stop_) return certificate_.bound;

  if (simplex_->status() != clp_unbounded) {
    const double first = certificate_.bound;
    const double tolerance = simplex_->dualTolerance();
    set_bounds(box, infinity);
    if (!has_point_) simplex_->allSlackBasis(true);
    simplex_->scaling(0);
    simplex_->setDualTolerance(tolerance / retry_tolerance_divisor);
    run(*simplex_, Method::primal);
    simplex_->scaling(geometric_scaling);
    simplex_->setDualTolerance(tolerance);
    if (const auto bound = confirm(box)) return *bound;
    if (has_point_) return std::max(first, certificate_.bound);
  }
  // A vertex of an artificial box shows where to cut or branch. The bound is still for the true
  // box.
  for (const double reach : {near_artificial_bound, far_artificial_bound}) {
    if (stop_) break;
    set_bounds(box, reach);
    run(*simplex_, Method::dual);
    read_solution(box);
    if (has_point_) break;
  }
  return certificate_.bound;
}

}  // namespace tourney::workers::minlp
