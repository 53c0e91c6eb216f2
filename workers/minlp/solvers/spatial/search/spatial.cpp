#include "workers/minlp/solvers/spatial/search/spatial.hpp"

#include <cmath>
#include <optional>

#include "workers/minlp/model/verify.hpp"
#include "workers/minlp/problem_type.hpp"
#include "workers/minlp/solvers/spatial/reformulation/reformulate.hpp"
#include "workers/minlp/solvers/spatial/reformulation/scaling.hpp"
#include "workers/minlp/solvers/spatial/search/search.hpp"
#include "workers/minlp/solvers/spatial/spec.hpp"
#include "workers/minlp/solvers/spatial/symmetry/orderings.hpp"
#include "workers/minlp/solvers/spatial/tightening/probing.hpp"

// The solver's entry point. It presolves, which is to reformulate, scale, propagate and probe, and
// then hands over to the search. docs/spatial.md describes the whole method.

namespace tourney::workers::minlp {
namespace {

Strategy strategy_of(const SolveContext& context) {
  return {.branching = branching_names().parse(context.choice("branching")),
          .point = split_point_names().parse(context.choice("point")),
          .nodes = node_order_names().parse(context.choice("nodes")),
          .tightening = tightening_names().parse(context.choice("tightening")),
          .rounds = context.number("rounds")};
}

struct Presolved {
  Reformulation problem;
  Box box = {};
  Implications implications = {};
};

/// Fills in the box and the implications. Returns false if the problem has no solution.
bool tighten_presolved(Presolved& presolved, const Strategy& strategy,
                       const std::atomic<bool>& stop) {
  const bool tightening = strategy.tightening != Strategy::Tightening::none;
  Propagator propagator(presolved.problem, tightening, stop);
  presolved.box = presolved.problem.box;
  if (!propagator.tighten_all(presolved.box)) return false;
  if (!tightening) return true;
  auto implications = probe_binaries(presolved.problem, propagator, presolved.box, stop);
  if (implications) presolved.implications = std::move(*implications);
  return implications.has_value();
}

/// Returns the bounds of the model's variables, in the model's units.
Box model_box(const Presolved& presolved) {
  Box box;
  for (const double unit : presolved.problem.units) box.push_back(unit * presolved.box[box.size()]);
  return box;
}

/// Returns nothing if the model is infeasible. Tighter bounds fix variables and settle signs, so a
/// second reformulation comes out simpler.
std::optional<Presolved> presolve(const Model& model, const Strategy& strategy,
                                  const std::atomic<bool>& stop) {
  const Reformulation declared = reformulate(model, declared_box(model), stop);
  Presolved first{in_natural_units(declared, model)};
  if (!tighten_presolved(first, strategy, stop)) return std::nullopt;
  if (strategy.tightening == Strategy::Tightening::none || stop) return first;
  try {
    const std::vector<Ordering> orderings = symmetry_breaking_orderings(model, declared);
    Presolved second{
        in_natural_units(reformulate(model, model_box(first), stop, orderings), model)};
    if (tighten_presolved(second, strategy, stop)) return second;
  } catch (const Unsupported&) {
    // A fixed variable has hit a pole, which the first form can deal with.
  } catch (const Interrupted&) {
    // The first form has a bound to report.
  }
  return first;
}

Point presolve_and_search(const Model& model, SolveContext& context, double max_work) {
  const Strategy strategy = strategy_of(context);
  const std::optional<Presolved> presolved = presolve(model, strategy, context.stop());
  if (!presolved) {
    context.report_infeasible();
    return {};
  }
  const auto& [problem, box, implications] = *presolved;
  BoundReporter reporter(model.sense, context);
  reporter.note(box[problem.objective].lower);
  throw_if_stopped(context.stop());
  return Search(model, problem, box, implications, strategy, context, reporter).run(max_work);
}

/// Reports and returns the file's initial guess, or else the origin, if it needs no tolerance to be
/// a solution. It serves a run that was stopped before it found anything.
Point feasible_guess(const Model& model, SolveContext& context) {
  Point guess;
  for (const Variable& variable : model.variables) {
    const double start = std::isfinite(variable.start) ? variable.start : 0;
    guess.push_back(Interval{variable.lower, variable.upper}.clamp(start));
  }
  const Check check = verify_point(model, guess, {.feasibility = 0, .integrality = 0});
  if (check.outcome != Check::Outcome::verified || std::abs(check.objective) >= solver_infinity) {
    return {};
  }
  context.report_incumbent(check.objective);
  return guess;
}

}  // namespace

std::vector<double> solve_spatially(const Model& model, SolveContext& context, double max_work) {
  try {
    Point solution = presolve_and_search(model, context, max_work);
    if (!solution.empty() || !context.stop()) return solution;
  } catch (const Interrupted&) {
    // The search had not begun.
  }
  return feasible_guess(model, context);
}

BuiltinSolver spatial_solver() {
  BuiltinSolver solver = spatial_description();
  solver.solve = [](const Problem& problem, SolveContext& context) {
    return solve_spatially(model_of(problem), context);
  };
  return solver;
}

}  // namespace tourney::workers::minlp
