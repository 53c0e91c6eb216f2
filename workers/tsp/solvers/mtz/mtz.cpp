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

namespace tourney::workers::tsp {
namespace {

/// The best routes and bound so far. Cbc searches only for routes that are shorter by at least 1.
class Ledger {
 public:
  Ledger(const Cities& cities, const Fleet& fleet, Routes routes, SolveContext& context)
      : cities_(cities),
        fleet_(fleet),
        context_(context),
        routes_(std::move(routes)),
        cost_(static_cast<double>(fleet.cost(cities, routes_).value)) {
    context_.report_incumbent(cost_);
  }

  [[nodiscard]] const Routes& routes() const { return routes_; }
  [[nodiscard]] double cost() const { return cost_; }

  [[nodiscard]] bool done() const {
    const Limits& limits = context_.limits();
    return context_.stop() ||
           cost_ - bound_ <= std::max(limits.gap * std::abs(cost_), limits.absolute_gap);
  }

  void offer(Routes routes) {
    std::vector<double> numbers = to_numbers(routes);
    const Check check = verify_routes(cities_, fleet_, numbers);
    sound_ = sound_ && check.outcome == Check::Outcome::verified;
    if (!(check.objective < cost_)) return;
    routes_ = std::move(routes);
    context_.report_incumbent(cost_ = check.objective);
  }

  /// An LP that was cut off looks infeasible to Cbc, and a false solution prunes true ones; after
  /// either, its bounds prove nothing.
  void raise(double bound) {
    bound = bound > cost_ ? cost_ : std::ceil(bound - 1e-6 * std::max(1.0, std::abs(bound)));
    if (sound_ && !context_.stop() && bound > bound_) context_.report_bound(bound_ = bound);
  }

 private:
  const Cities& cities_;
  const Fleet& fleet_;
  SolveContext& context_;
  Routes routes_;
  double cost_;
  double bound_ = -infinity;
  bool sound_ = true;
};

class SearchWatcher : public CbcEventHandler {
 public:
  SearchWatcher(Ledger& ledger, const MtzFormulation& formulation)
      : ledger_(&ledger), formulation_(&formulation) {}
  [[nodiscard]] CbcEventHandler* clone() const override { return new SearchWatcher(*this); }

  using CbcEventHandler::event;
  CbcAction event(CbcEvent happened) override {
    if (model_->parentModel() != nullptr) return noAction;
    if (const double* values = model_->bestSolution();
        values != nullptr && model_->getObjValue() < ledger_->cost() - 0.5) {
      ledger_->offer(formulation_->routes_in(values));
    }
    // Only here is Cbc's bound that of the whole tree.
    if (happened == treeStatus) ledger_->raise(model_->getBestPossibleObjValue());
    return (happened == node || happened == treeStatus) && ledger_->done() ? stop : noAction;
  }

 private:
  Ledger* ledger_;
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

void branch_and_cut(const MtzFormulation& formulation, Ledger& ledger, SolveContext& context) {
  OsiClpSolverInterface program;
  program.messageHandler()->setLogLevel(0);
  load(formulation, program);
  const SimplexWatcher simplex_watcher(context.stop());
  program.getModelPtr()->passInEventHandler(&simplex_watcher);
  program.getModelPtr()->setLogLevel(0);
  program.getModelPtr()->dual();
  if (!program.isProvenOptimal()) return;
  ledger.raise(program.getObjValue());
  if (ledger.done()) return;

  CbcModel search(program);
  search.setLogLevel(0);
  search.setRandomSeed(static_cast<unsigned>(context.seed()));
  search.setCutoff(ledger.cost() - 0.5);
  search.setCutoffIncrement(0.5);
  search.setPrintFrequency(100);
  search.setUseElapsedTime(true);
  search.setMaximumSeconds(context.time_left().count() + 0.05);
  CglGomory gomory;
  CglMixedIntegerRounding2 rounding;
  CglZeroHalf zero_half;
  search.addCutGenerator(&gomory, -98);
  search.addCutGenerator(&rounding, -98);
  search.addCutGenerator(&zero_half, -98);
  const SearchWatcher watcher(ledger, formulation);
  search.passInEventHandler(&watcher);
  search.branchAndBound();

  if (search.bestSolution() != nullptr) ledger.offer(formulation.routes_in(search.bestSolution()));
  if (search.status() == 0 && (search.isProvenOptimal() || search.isProvenInfeasible())) {
    ledger.raise(infinity);
  }
}

std::vector<double> solve_by_mtz(const Problem& problem, SolveContext& context) {
  const Cities& cities = cities_of(problem);
  const Fleet fleet = fleet_of(problem) != nullptr ? *fleet_of(problem) : Fleet{{0}};
  constexpr double bytes_per_arc = 4000;
  const double arcs = MtzFormulation::size_of(cities, fleet);
  if (arcs > 250'000 || arcs * bytes_per_arc > static_cast<double>(context.limits().memory.count)) {
    throw Unsupported(
        fmt::format("{:.0f} arcs are too many for this program or this memory limit", arcs));
  }
  Routes routes = greedy_routes(cities, fleet);
  if (context.choice("incumbent") == "local-search") {
    routes = search_locally(problem, std::move(routes), 20, context);
  }
  Ledger ledger(cities, fleet, std::move(routes), context);
  if (fleet.customers(cities).size() < 2) {
    ledger.raise(infinity);
  } else {
    branch_and_cut(MtzFormulation(cities, fleet, context.choice("formulation") == "lifted"), ledger,
                   context);
  }
  return to_numbers(ledger.routes());
}

}  // namespace

BuiltinSolver mtz_solver() { return {mtz_spec(), solve_by_mtz}; }

}  // namespace tourney::workers::tsp
