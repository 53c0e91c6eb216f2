#include "workers/minlp/solvers/spatial/relaxation/clp_program.hpp"

#include <ClpSimplex.hpp>
#include <algorithm>
#include <cmath>
#include <numeric>

#include "workers/clp/abort_guard.hpp"
#include "workers/clp/simplex_watcher.hpp"

namespace tourney::workers::minlp {
namespace {

/// This is a tenth of Clp's default, so that the LP notices the least violation that is separated.
constexpr double clp_tolerance = 1e-8;
/// An exacting attempt asks for more exact reduced costs, since their errors weaken the dual bound.
constexpr double exacting_dual_tolerance = 1e-10;
/// These four model the microseconds that a solve takes: a fixed cost, and a cost for each pivot
/// that grows with the LP's size. Setting up counts as some pivots. They only share out the work.
constexpr double lp_size_per_nonzero = 0.2;
constexpr double work_per_clp_solve = 80;
constexpr int lp_setup_pivots = 25;
constexpr double pivot_work_per_size = 0.015;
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

Interval for_clp(Interval range, double largest) {
  return intersect(within_reach(range, largest), {-COIN_DBL_MAX, COIN_DBL_MAX});
}

LpAnswer::Status status_of(const ClpSimplex& simplex) {
  using enum LpAnswer::Status;
  if (simplex.isProvenOptimal()) return optimal;
  if (simplex.isProvenPrimalInfeasible()) return infeasible;
  if (simplex.isProvenDualInfeasible()) return unbounded;
  return simplex.isIterationLimitReached() ? unfinished : failed;
}

Hold hold_of(ClpSimplex::Status status) {
  return status == ClpSimplex::isFixed ? Hold::lower : static_cast<Hold>(status);
}

}  // namespace

ClpProgram::ClpProgram(std::span<const Index> columns, std::span<const int> column_of,
                       const Rows& rows, std::span<const Term> cost, const std::atomic<bool>& stop)
    : columns_(columns), column_of_(column_of), rows_(rows), cost_(cost), stop_(stop) {}

ClpProgram::~ClpProgram() = default;

void ClpProgram::load() {
  simplex_ = std::make_unique<ClpSimplex>();
  const auto count = static_cast<int>(columns_.size());
  std::vector<CoinBigIndex> starts(count + 1);
  simplex_->setLogLevel(0);
  simplex_->loadProblem(count, 0, starts.data(), nullptr, nullptr, nullptr, nullptr, nullptr,
                        nullptr, nullptr);
  simplex_->setPrimalTolerance(clp_tolerance);
  simplex_->setPerturbation(always_perturb);
  simplex_->setSpecialOptions(clp_shortcuts);
  double largest = largest_cost;
  for (const Term& term : cost_) largest = std::max(largest, std::abs(term.coefficient));
  cost_unit_ = std::exp2(std::ceil(std::log2(largest / largest_cost)));
  for (const Term& term : cost_)
    simplex_->setObjectiveCoefficient(column_of_[term.variable], term.coefficient / cost_unit_);

  std::vector<double> lower;
  std::vector<double> upper;
  std::vector<int> columns;
  std::vector<double> coefficients;
  starts = {0};
  for (const auto& row : rows_) {
    const Interval range = for_clp(row->range, largest_lp_row_bound);
    lower.push_back(range.lower);
    upper.push_back(range.upper);
    for (const Term& term : row->terms) {
      columns.push_back(column_of_[term.variable]);
      coefficients.push_back(term.coefficient);
    }
    starts.push_back(static_cast<CoinBigIndex>(columns.size()));
  }
  if (!rows_.empty()) {
    simplex_->addRows(static_cast<int>(rows_.size()), lower.data(), upper.data(), starts.data(),
                      columns.data(), coefficients.data());
  }
  simplex_->createStatus();
}

bool ClpProgram::run(ClpSimplex& simplex, LpMethod method) {
  const SimplexWatcher watcher(stop_, idle_refactorisations);
  simplex.passInEventHandler(&watcher);
  simplex.setWhatsChanged(0);
  const bool completed =
      completes([&] { method == LpMethod::dual ? simplex.dual() : simplex.primal(); });
  const double size = simplex.numberRows() + simplex.numberColumns() +
                      lp_size_per_nonzero * simplex.getNumElements();
  work_ += work_per_clp_solve +
           (lp_setup_pivots + simplex.numberIterations()) * (1 + pivot_work_per_size * size);
  return completed;
}

LpAnswer ClpProgram::solve(const Box& box, const Attempt& attempt, Basis& basis) {
  if (!simplex_) load();
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    const Interval range = for_clp(box[columns_[column]], largest_lp_bound);
    simplex_->columnLower()[column] = range.lower;
    simplex_->columnUpper()[column] = range.upper;
  }
  std::ranges::transform(basis, simplex_->statusArray(),
                         [](Hold hold) { return static_cast<unsigned char>(hold); });
  simplex_->setMaximumIterations(attempt.max_pivots);
  simplex_->scaling(attempt.exacting ? 0 : geometric_scaling);
  simplex_->setDualTolerance(attempt.exacting ? exacting_dual_tolerance : clp_tolerance);
  if (!run(*simplex_, attempt.method)) {
    simplex_.reset();
    return {};
  }
  for (int entry = 0; entry < std::ssize(basis); ++entry)
    basis[entry] = hold_of(simplex_->getStatus(entry));
  const double* const values = simplex_->primalColumnSolution();
  LpAnswer answer{status_of(*simplex_),
                  cost_unit_ * simplex_->objectiveValue(),
                  {values, values + columns_.size()},
                  std::vector<double>(rows_.size())};
  if (answer.status != LpAnswer::Status::infeasible) {
    for (std::size_t row = 0; row < rows_.size(); ++row)
      answer.multipliers[row] = cost_unit_ * simplex_->dualRowSolution()[row];
  } else if (simplex_->internalRay() != nullptr) {
    // NOLINTNEXTLINE(modernize-avoid-c-arrays): Clp hands over an array.
    const std::unique_ptr<double[]> ray(simplex_->infeasibilityRay());
    if (ray != nullptr) answer.multipliers.assign(ray.get(), ray.get() + rows_.size());
  }
  return answer;
}

std::vector<double> ClpProgram::least_violation() {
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
  run(elastic, LpMethod::primal);
  return {elastic.dualRowSolution(), elastic.dualRowSolution() + rows_.size()};
}

}  // namespace tourney::workers::minlp
