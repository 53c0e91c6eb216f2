#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "tests/support/namespace.hpp"
#include "tests/workers/minlp/solvers/spatial/searched.hpp"
#include "tests/workers/minlp/solvers/spatial/structured_models.hpp"
#include "workers/minlp/solvers/spatial/cuts/choice_bounds.hpp"
#include "workers/minlp/solvers/spatial/cuts/cliques.hpp"
#include "workers/minlp/solvers/spatial/cuts/eigenvalues.hpp"
#include "workers/minlp/solvers/spatial/cuts/implied_bounds.hpp"
#include "workers/minlp/solvers/spatial/cuts/mir_and_gomory.hpp"
#include "workers/minlp/solvers/spatial/cuts/odd_cycles.hpp"
#include "workers/minlp/solvers/spatial/cuts/perspective.hpp"
#include "workers/minlp/solvers/spatial/cuts/rlt.hpp"
#include "workers/minlp/solvers/spatial/reformulation/reformulate.hpp"
#include "workers/minlp/solvers/spatial/tightening/probing.hpp"

namespace tourney::workers::minlp {
namespace {

/// Runs all separators on a model's relaxation in ever smaller boxes, and holds each cut against
/// the solutions there. It counts, by family, the cuts that cut the LP's point off.
void check_cuts(const Model& model, RandomInputs& inputs, std::map<std::string, int>& counts) {
  const Reformulation problem = reformulate(model, declared_box(model));
  std::vector<Point> solutions;
  visit_grid_solutions(
      model, [&](const Point& point, double) { problem.complete(solutions.emplace_back(point)); });
  Propagator propagator(problem, true);
  Box box = problem.box;
  const auto implications = propagator.tighten_all(box)
                                ? probe_binaries(problem, propagator, box, never_stop)
                                : std::nullopt;
  ASSERT_TRUE(implications || solutions.empty());
  if (!implications) return;

  Relaxation relaxation(problem, box, never_stop);
  const ProductGraph graph(problem);
  std::map<std::string, std::unique_ptr<Separator>> separators;
  separators["choice"] = std::make_unique<ChoiceBoundSeparator>(problem, *implications, box);
  separators["clique"] = std::make_unique<CliqueSeparator>(problem, *implications, box);
  separators["eigenvalue"] = std::make_unique<EigenvalueSeparator>(problem, graph, box);
  separators["implied"] = std::make_unique<ImpliedBoundSeparator>(problem, *implications);
  separators["mir"] = std::make_unique<MirSeparator>(problem, *implications);
  separators["odd cycle"] = std::make_unique<OddCycleSeparator>(problem, graph);
  separators["perspective"] =
      std::make_unique<PerspectiveSeparator>(problem, relaxation, *implications, box);
  separators["rlt"] = std::make_unique<RltSeparator>(graph, relaxation.sums(), box);
  for (int depth = 0; depth < 3 && !solutions.empty(); ++depth) {
    relaxation.load(box);
    ASSERT_LT(relaxation.solve(box), infinity);
    for (const auto& [name, separator] : separators) {
      std::vector<Inequality> cuts;
      separator->separate(relaxation, box, cuts);
      for (const Inequality& cut : cuts) {
        counts[name] += cut.violation(relaxation.point()) > 1e-4 ? 1 : 0;
        for (const Point& solution : solutions) ASSERT_LE(cut.violation(solution), 1e-12) << name;
      }
    }
    const auto variable = static_cast<Index>(inputs.below(problem.originals));
    const double at = solutions[inputs.below(solutions.size())][variable];
    const Interval half = inputs.below(2) == 0 ? Interval{-infinity, at} : Interval{at, infinity};
    std::erase_if(solutions,
                  [&](const Point& solution) { return !half.contains(solution[variable]); });
    ASSERT_TRUE(propagator.try_change(box, {variable, half}));
  }
}

TEST(Separators, EachCutsOffPointsOfTheRelaxationAndNoSolution) {
  RandomInputs inputs(23);
  std::map<std::string, int> counts;
  for (std::size_t trial = 0; trial < 240 && !HasFailure(); ++trial) {
    const std::string text = structured_models.at(trial % structured_models.size())(inputs);
    SCOPED_TRACE(text);
    check_cuts(parse_mod("x.mod", text), inputs, counts);
  }
  for (const char* family :
       {"choice", "clique", "eigenvalue", "implied", "mir", "odd cycle", "perspective", "rlt"})
    EXPECT_GE(counts[family], 10) << family;
}

TEST(Separators, LeaveTheSearchItsOptimum) {
  RandomInputs inputs(24);
  for (std::size_t trial = 0; trial < 160 && !HasFailure(); ++trial) {
    const std::string text = structured_models.at(trial % structured_models.size())(inputs);
    const Model model = parse_mod("x.mod", text);
    const double best = enumerate(model);
    const Searched found = search(model);
    EXPECT_TRUE(found.closed()) << text;
    EXPECT_FALSE(found.infeasible && best < infinity) << text;
    EXPECT_LE(found.bound, best + 1e-9 * (1 + std::abs(best))) << text;
  }
}

TEST(Propagator, TakesAChangeBackWhateverItsOutcome) {
  RandomInputs inputs(25);
  std::array<int, 2> outcomes{};
  for (std::size_t trial = 0; trial < 200; ++trial) {
    const Model model =
        parse_mod("x.mod", structured_models.at(trial % structured_models.size())(inputs));
    const Reformulation problem = reformulate(model, declared_box(model));
    Propagator propagator(problem, true);
    Box box = problem.box;
    if (!propagator.tighten_all(box)) continue;
    const Box before = box;
    const auto variable = static_cast<Index>(inputs.below(problem.size()));
    ++outcomes.at(propagator.try_change(
                      box, {variable, Interval::of(std::round(inputs.inside(box[variable])))})
                      ? 1
                      : 0);
    propagator.undo(box);
    ASSERT_EQ(box, before);
  }
  EXPECT_GT(std::min(outcomes[0], outcomes[1]), 5);
}

}  // namespace
}  // namespace tourney::workers::minlp
