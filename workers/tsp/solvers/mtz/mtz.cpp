#include "workers/tsp/solvers/mtz/mtz.hpp"

#include <fmt/format.h>

#include <CbcEventHandler.hpp>
#include <CbcModel.hpp>
#include <CglGomory.hpp>
#include <CglMixedIntegerRounding2.hpp>
#include <CglZeroHalf.hpp>
#include <CoinBuild.hpp>
#include <OsiClpSolverInterface.hpp>
#include <algorithm>
#include <cmath>

#include "workers/clp/simplex_watcher.hpp"
#include "workers/tsp/solvers/greedy.hpp"
#include "workers/tsp/solvers/local_search/local_search.hpp"
#include "workers/tsp/solvers/mtz/formulation.hpp"

// Branch and cut on the Miller-Tucker-Zemlin program, by Cbc. A heuristic gives the first
// incumbent, and Cbc searches only for routes that are shorter by at least 1. Each of its solutions
// is verified before it counts.

namespace tourney::workers::tsp {
namespace {

/// Lengths are whole numbers, so a cutoff halfway between two is safe from rounding errors.
constexpr double cutoff_margin = 0.5;

/// An LP's value may be too high by this fraction, which is taken off before it is rounded up.
constexpr double lp_bound_tolerance = 1e-6;

/// Cbc gives the status of its tree, and with it a dual bound, after this many nodes.
constexpr int nodes_per_status = 100;

/// Cbc's own time limit is a little later than ours, so that it serves only as a backstop.
constexpr double cbc_grace_seconds = 0.05;

/// With this code Cbc tries a cut generator at the root, and drops it if it does little there.
constexpr int cuts_while_useful = -98;

/// Larger programs are refused: Cbc gets nowhere on them, and needs about this much memory.
constexpr double max_arcs = 250'000;
constexpr double bytes_per_arc = 4000;

/// A short local search is enough on instances that Cbc can solve.
constexpr int warm_start_rounds_per_city = 20;

/// Keeps the incumbent and the dual bound, and reports each improvement of either.
class SearchBounds {
 public:
  SearchBounds(const Cities& cities, const Fleet& fleet, Routes routes, SolveContext& context)
      : cities_(cities),
        fleet_(fleet),
        context_(context),
        routes_(std::move(routes)),
        cost_(static_cast<double>(fleet.cost(cities, routes_).value)) {
    context_.report_incumbent(cost_);
  }

  [[nodiscard]] const Routes& routes() const { return routes_; }
  [[nodiscard]] double cost() const { return cost_; }

  /// Tells whether the gap is closed or the run must stop.
  [[nodiscard]] bool done() const {
    const Limits& limits = context_.limits();
    return context_.stop() ||
           cost_ - dual_bound_ <= std::max(limits.gap * std::abs(cost_), limits.absolute_gap);
  }

  void offer(Routes routes) {
    std::vector<double> numbers = to_numbers(routes);
    const Check check = verify_routes(cities_, fleet_, numbers);
    all_solutions_valid_ = all_solutions_valid_ && check.outcome == Check::Outcome::verified;
    if (!(check.objective < cost_)) return;
    routes_ = std::move(routes);
    context_.report_incumbent(cost_ = check.objective);
  }

  /// Takes a dual bound from Cbc, unless the run has been stopped or Cbc has found a false
  /// solution. An interrupted LP looks infeasible to Cbc, and a false solution prunes true ones, so
  /// its bounds are not valid after either.
  void raise_dual_bound(double bound) {
    bound = bound > cost_ ? cost_
                          : std::ceil(bound - lp_bound_tolerance * std::max(1.0, std::abs(bound)));
    if (all_solutions_valid_ && !context_.stop() && bound > dual_bound_)
      context_.report_bound(dual_bound_ = bound);
  }

 private:
  const Cities& cities_;
  const Fleet& fleet_;
  SolveContext& context_;
  Routes routes_;
  double cost_;
  double dual_bound_ = -infinity;
  bool all_solutions_valid_ = true;
};

/// Passes Cbc's solutions and dual bounds on as they come, and ends its search when that is done.
class SearchWatcher : public CbcEventHandler {
 public:
  SearchWatcher(SearchBounds& bounds, const MtzFormulation& formulation)
      : bounds_(&bounds), formulation_(&formulation) {}
  [[nodiscard]] CbcEventHandler* clone() const override { return new SearchWatcher(*this); }

  using CbcEventHandler::event;
  CbcAction event(CbcEvent happened) override {
    if (model_->parentModel() != nullptr) return noAction;
    if (const double* values = model_->bestSolution();
        values != nullptr && model_->getObjValue() < bounds_->cost() - cutoff_margin) {
      bounds_->offer(formulation_->routes_in(values));
    }
    // Only here is Cbc's bound that of the whole tree.
    if (happened == treeStatus) bounds_->raise_dual_bound(model_->getBestPossibleObjValue());
    return (happened == node || happened == treeStatus) && bounds_->done() ? stop : noAction;
  }

 private:
  SearchBounds* bounds_;
  const MtzFormulation* formulation_;
};

void load(const MtzFormulation& formulation, OsiClpSolverInterface& program) {
  const auto finite = [](double bound) { return std::clamp(bound, -COIN_DBL_MAX, COIN_DBL_MAX); };
  CoinBuild columns;
  for (const auto& column : formulation.columns) {
    columns.addColumn(0, nullptr, nullptr, finite(column.lower), finite(column.upper), column.cost);
  }
  program.OsiSolverInterface::addCols(columns);
  CoinBuild rows;
  for (const auto& row : formulation.rows) {
    rows.addRow(static_cast<int>(row.columns.size()), row.columns.data(), row.coefficients.data(),
                finite(row.lower), finite(row.upper));
  }
  program.OsiSolverInterface::addRows(rows);
  for (int column = 0; column < std::ssize(formulation.columns); ++column) {
    if (formulation.columns[column].integer) program.setInteger(column);
  }
}

void branch_and_cut(const MtzFormulation& formulation, SearchBounds& bounds,
                    SolveContext& context) {
  OsiClpSolverInterface program;
  program.messageHandler()->setLogLevel(0);
  load(formulation, program);
  const SimplexWatcher simplex_watcher(context.stop());
  program.getModelPtr()->passInEventHandler(&simplex_watcher);
  program.getModelPtr()->setLogLevel(0);
  program.getModelPtr()->dual();
  if (!program.isProvenOptimal()) return;
  bounds.raise_dual_bound(program.getObjValue());
  if (bounds.done()) return;

  CbcModel search(program);
  search.setLogLevel(0);
  search.setRandomSeed(static_cast<unsigned>(context.seed()));
  search.setCutoff(bounds.cost() - cutoff_margin);
  search.setCutoffIncrement(cutoff_margin);
  search.setPrintFrequency(nodes_per_status);
  search.setUseElapsedTime(true);
  search.setMaximumSeconds(context.time_left().count() + cbc_grace_seconds);
  CglGomory gomory;
  CglMixedIntegerRounding2 rounding;
  CglZeroHalf zero_half;
  search.addCutGenerator(&gomory, cuts_while_useful);
  search.addCutGenerator(&rounding, cuts_while_useful);
  search.addCutGenerator(&zero_half, cuts_while_useful);
  const SearchWatcher watcher(bounds, formulation);
  search.passInEventHandler(&watcher);
  search.branchAndBound();

  if (search.bestSolution() != nullptr) bounds.offer(formulation.routes_in(search.bestSolution()));
  if (search.status() == 0 && (search.isProvenOptimal() || search.isProvenInfeasible())) {
    bounds.raise_dual_bound(infinity);
  }
}

std::vector<double> solve_by_mtz(const Problem& problem, SolveContext& context) {
  const Cities& cities = cities_of(problem);
  const Fleet fleet = fleet_of(problem) != nullptr ? *fleet_of(problem) : Fleet{{0}};
  const double arcs = MtzFormulation::size_of(cities, fleet);
  if (arcs > max_arcs)
    throw Unsupported(fmt::format("{:.0f} arcs are too many for this program", arcs));
  if (arcs * bytes_per_arc > static_cast<double>(context.limits().memory.count)) {
    throw NeedsMemory(fmt::format("{:.0f} arcs are too many for this memory limit", arcs));
  }
  Routes routes = greedy_routes(cities, fleet);
  if (context.choice("incumbent") == "local-search") {
    routes = search_locally(problem, std::move(routes), warm_start_rounds_per_city, context);
  }
  SearchBounds bounds(cities, fleet, std::move(routes), context);
  if (fleet.customers(cities).size() < 2) {
    bounds.raise_dual_bound(infinity);
  } else {
    branch_and_cut(MtzFormulation(cities, fleet, context.choice("formulation") == "lifted"), bounds,
                   context);
  }
  return to_numbers(bounds.routes());
}

}  // namespace

BuiltinSolver mtz_solver() { return {mtz_spec(), solve_by_mtz}; }

}  // namespace tourney::workers::tsp
