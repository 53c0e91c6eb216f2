#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "tests/support/namespace.hpp"
#include "tests/workers/recording_context.hpp"
#include "workers/minlp/formats/mod_reader.hpp"
#include "workers/minlp/model/verify.hpp"
#include "workers/minlp/solvers/spatial/search/spatial.hpp"

// Runs the solver for the tests, and gives them a brute-force optimum to compare with.

namespace tourney::workers::minlp {

inline constexpr double second_of_work = 1e6;

struct Searched {
  std::vector<double> x;
  /// These two are as if the model minimised, and infinite where there is none.
  double objective = infinity;
  double bound = -infinity;
  bool infeasible = false;
  bool unbounded = false;

  [[nodiscard]] bool closed() const { return infeasible || Limits{}.closed({bound, objective}); }
};

/// Stops the search after `max_work`, and checks its solution and that its bounds only improve.
inline Searched search(const Model& model, tourney::testing::RecordingContext::Options options = {},
                       double max_work = 60 * second_of_work) {
  tourney::testing::RecordingContext context(spatial_solver().spec, std::move(options),
                                             {.memory = Bytes{1 << 30}});
  Searched found{.x = solve_spatially(model, context, max_work),
                 .infeasible = context.infeasible,
                 .unbounded = context.unbounded};
  if (!found.x.empty()) {
    const Check check = verify_point(model, found.x, {});
    EXPECT_EQ(check.objective, context.incumbent) << check.reason;
    found.objective = sign_of(model.sense) * check.objective;
  }
  for (const double bound : context.bounds) {
    EXPECT_GT(sign_of(model.sense) * bound, found.bound);
    found.bound = sign_of(model.sense) * bound;
  }
  return found;
}

inline Searched search(const std::string& text) { return search(parse_mod("x.mod", text)); }

/// Calls `visit(point, value)` for the solutions with whole integers and continuous variables on a
/// grid of quarters. The value is as if the model minimised. Points with an infinite intermediate
/// value do not count.
template <class Visit>
void visit_grid_solutions(const Model& model, const Visit& visit) {
  std::vector<double> point;
  const auto first = [](const Variable& variable) {
    return variable.semicontinuous ? 0 : variable.lower;
  };
  for (const Variable& variable : model.variables) point.push_back(first(variable));
  for (std::size_t index = 0; index < point.size();) {
    const Check check = verify_point(model, point, {.feasibility = 0});
    if (check.outcome == Check::Outcome::verified &&
        std::ranges::all_of(model.graph.evaluate(point),
                            [](double value) { return std::isfinite(value); })) {
      visit(point, sign_of(model.sense) * check.objective);
    }
    for (index = 0; index < point.size(); ++index) {
      const Variable& variable = model.variables[index];
      point[index] += variable.integer ? 1 : 0.25;
      if (point[index] <= variable.upper) break;
      point[index] = first(variable);
    }
  }
}

/// Returns the best value of those.
inline double enumerate(const Model& model) {
  double best = infinity;
  visit_grid_solutions(
      model, [&](const std::vector<double>&, double value) { best = std::min(best, value); });
  return best;
}

}  // namespace tourney::workers::minlp
