#include "workers/minlp/solvers/spatial/tightening/obbt.hpp"

#include <algorithm>
#include <cmath>

namespace tourney::workers::minlp {
namespace {

/// A variable, and 1 for its lower bound or -1 for its upper; those that most envelopes rest on
/// come last.
std::vector<Term> bounds_worth_optimising(const Bounder& bounder, const Box& box) {
  const Reformulation& problem = bounder.problem;
  const Locks locks = Locks::of(problem, box);
  std::vector<int> uses(problem.size());
  for (Index auxiliary = problem.originals; auxiliary < problem.size(); ++auxiliary) {
    const Definition& definition = problem.definitions[auxiliary];
    if (!definition.nonlinear() || std::ranges::none_of(both_sides, [&](Side side) {
          return locks.has(auxiliary, side) && !bounder.relaxation.is_convex(auxiliary, side, box);
        })) {
      continue;
    }
    for (const Term& operand : definition.terms) ++uses[operand.variable];
    if (definition.operation == Operation::quotient) ++uses[auxiliary];
  }
  std::vector<Term> wanted;
  for (Index variable = problem.size(); variable-- > 0;) {
    const bool binary = problem.integer[variable] && box[variable].width() <= 1;
    if (uses[variable] == 0 || binary || box[variable].fixed()) continue;
    wanted.insert(wanted.end(), {{variable, 1}, {variable, -1}});
  }
  std::ranges::stable_sort(wanted, {}, [&](const Term& end) { return uses[end.variable]; });
  return wanted;
}

bool optimise_bounds(Bounder& bounder, Box& box, double work_limit) {
  LinearProgram& program = bounder.relaxation.program();
  std::vector<Term> wanted = bounds_worth_optimising(bounder, box);
  while (bounder.work() < work_limit && !bounder.stop) {
    // A bound that some vertex reaches cannot be moved.
    std::erase_if(wanted, [&](const Term& end) {
      const Interval range = end.coefficient * box[end.variable];
      return program.has_point() && end.coefficient * program.point()[end.variable] - range.lower <
                                        1e-3 * std::min(range.width(), 1e3);
    });
    if (wanted.empty()) break;
    const Term end = wanted.back();
    wanted.pop_back();
    program.set_cost({&end, 1});
    const double min = program.solve(box, 500, LinearProgram::Method::primal);
    if (min == infinity) return false;
    // Bounds that touch the LP's feasible set would make it degenerate.
    Interval found = end.coefficient * Interval{min - 1e-8 * (1 + std::abs(min)), infinity};
    if (bounder.problem.integer[end.variable]) found = whole(found);
    if (found.contains(box[end.variable])) continue;
    box[end.variable] = meet(box[end.variable], found);
    if (!bounder.propagate(box, {end.variable})) return false;
  }
  return true;
}

}  // namespace

bool tighten_by_optimising(Bounder& bounder, Box& box, double work_limit) {
  LinearProgram& program = bounder.relaxation.program();
  const Definition& objective = bounder.problem.definitions[bounder.problem.objective];
  if (bounder.incumbent.exists() && !objective.terms.empty()) {
    const Interval better{-infinity, add_up(bounder.incumbent.cutoff(), -objective.constant)};
    program.add_rows(Rows{std::make_shared<Row>(Row{objective.terms, better})});
  }
  const bool open = optimise_bounds(bounder, box, work_limit);
  program.set_cost(objective.terms);
  return open;
}

}  // namespace tourney::workers::minlp
