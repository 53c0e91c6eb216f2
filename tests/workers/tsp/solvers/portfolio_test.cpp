#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>
#include <numeric>

#include "base/text/input_file.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/shared_data.hpp"
#include "tests/workers/recording_context.hpp"
#include "tests/workers/tsp/random_cities.hpp"
#include "workers/tsp/bounds/lower_bounds.hpp"
#include "workers/tsp/formats/tsplib.hpp"
#include "workers/tsp/generators.hpp"
#include "workers/tsp/model/tours.hpp"
#include "workers/tsp/problem_type.hpp"
#include "workers/tsp/solvers/mtz/mtz.hpp"
#include "workers/work/builtin_run.hpp"
#include "workers/work/problem_types.hpp"

namespace tourney::workers::tsp {
namespace {

using namespace tourney::testing;

struct Solved {
  double objective;
  double bound;
};

/// Runs a built-in solver, and checks its solution and what it reported.
Solved solve(const Problem& problem, const std::string& name,
             std::map<std::string, std::string> options = {}, double gap = 0) {
  const std::vector<BuiltinSolver> hosted{mtz_solver()};
  const ProblemType& type = problem_type_reading(".tsp");
  const BuiltinSolver& solver = find_builtin(type, name, hosted);
  RecordingContext context(solver.spec, std::move(options), {.gap = gap, .memory = Bytes{1 << 30}});
  std::vector<double> solution = solver.solve(problem, context);
  const Check check = problem.verify(solution, {});
  EXPECT_EQ(check.objective, context.incumbent) << name << ": " << check.reason;
  return {check.objective, context.bounds.empty() ? -infinity : std::ranges::max(context.bounds)};
}

std::unique_ptr<Problem> as_problem(const Cities& cities, const ProblemSettings& settings = {}) {
  std::string text = fmt::format(
      "DIMENSION: {}\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: "
      "FULL_MATRIX\nEDGE_WEIGHT_SECTION\n",
      cities.size());
  for (int arc = 0; arc < cities.size() * cities.size(); ++arc) {
    text += fmt::format("{}\n", cities.distance(arc / cities.size(), arc % cities.size()));
  }
  const Folder folder;
  return problem_type_reading(".tsp").read(folder.write("x.tsp", text), ".tsp", settings);
}

/// Tries every order of the customers and every way to cut it into tours.
double brute_force(const Cities& cities, const Fleet& fleet) {
  std::vector<City> order = fleet.customers(cities);
  if (order.empty()) return 0;
  order.insert(order.begin(), fleet.depots.size() - 1, -1);
  double best = infinity;
  do {
    Routes routes{{fleet.depots.front()}};
    for (const City city : order) {
      if (city < 0) {
        routes.push_back({fleet.depots[routes.size()]});
      } else {
        routes.back().push_back(city);
      }
    }
    if (std::ranges::count(routes, 1, &Tour::size) == 0) {
      best = std::min(best, static_cast<double>(fleet.cost(cities, routes).value));
    }
  } while (std::ranges::next_permutation(order).found);
  return best;
}

TEST(Portfolio, AgreesWithBruteForceOnTinyTours) {
  for (int seed = 0; seed < 96; ++seed) {
    SCOPED_TRACE(seed);
    const Cities cities = tied_cities(1 + seed / 12, seed);
    const auto problem = as_problem(cities);
    const double optimum = brute_force(cities, {{0}});
    for (const Solved& exact :
         {solve(*problem, "dp"), solve(*problem, "mtz", {{"incumbent", "greedy"}}),
          solve(*problem, "mtz", {{"incumbent", "greedy"}, {"formulation", "plain"}})}) {
      EXPECT_EQ(exact.objective, optimum);
      EXPECT_EQ(exact.bound, optimum);
    }
    EXPECT_EQ(solve(*problem, "local-search", {{"effort", "100"}}).objective, optimum);
    EXPECT_GE(solve(*problem, "acs", {{"iterations", "20"}}).objective, optimum);
    EXPECT_LE(problem->certified_bound(), optimum);
  }
}

TEST(Portfolio, AgreesWithBruteForceForSeveralSalesmen) {
  for (int seed = 0; seed < 72; ++seed) {
    SCOPED_TRACE(seed);
    const Cities cities = tied_cities(5 + seed % 3, seed);
    const ProblemSettings settings{{"salesmen", seed % 5 < 3 ? "2" : "3"},
                                   {"depots", seed / 12 % 3 == 0 ? "2,5" : "1"},
                                   {"objective", seed / 36 == 0 ? "total" : "longest"}};
    const auto problem = as_problem(cities, settings);
    const double optimum = brute_force(cities, *fleet_of(*problem));
    const Solved exact = solve(*problem, "mtz", {{"incumbent", "greedy"}});
    EXPECT_EQ(exact.objective, optimum);
    EXPECT_EQ(exact.bound, optimum);
    EXPECT_EQ(solve(*problem, "local-search", {{"effort", "300"}}).objective, optimum);
    const double greedy = solve(*problem, "greedy").objective;
    EXPECT_LE(solve(*problem, "rollout").objective, greedy);
    EXPECT_LE(solve(*problem, "rollout", {{"candidates", "2"}}).objective, greedy);
    EXPECT_GE(solve(*problem, "rollout", {{"horizon", "1"}}).objective, optimum);
  }
}

TEST(Mtz, NeverReportsABoundPastTheOptimumAndStopsAtTheGap) {
  for (int seed = 0; seed < 6; ++seed) {
    const auto problem = as_problem(parse_tsplib("x", generators()[0].write("x", 14, seed)));
    const double optimum = solve(*problem, "dp").objective;
    for (const double gap : {0.0, 0.02, 0.1}) {
      const Solved solved = solve(*problem, "mtz", {{"incumbent", "greedy"}}, gap);
      EXPECT_LE(solved.bound, optimum) << seed;
      EXPECT_LE(solved.objective - solved.bound, gap * solved.objective) << seed;
    }
  }
}

TEST(Dp, DeclinesWhatWillNotFit) {
  EXPECT_THROW(solve(*as_problem(tied_cities(26, 1)), "dp"), Unsupported);
}

TEST(Bounds, AssignmentEqualsTheBestPermutation) {
  for (int seed = 0; seed < 60; ++seed) {
    const Cities cities = tied_cities(2 + seed % 6, 12 * seed + seed % 2);
    Tour next(cities.size());
    std::iota(next.begin(), next.end(), 0);
    double best = infinity;
    do {
      double sum = 0;
      for (City city = 0; city < cities.size(); ++city) {
        sum += next[city] == city ? infinity : cities.distance(city, next[city]);
      }
      best = std::min(best, sum);
    } while (std::ranges::next_permutation(next).found);
    EXPECT_EQ(assignment_bound(cities).value, best) << seed;
  }
}

TEST(Portfolio, MeetsItsMarksOnTsplib) {
  NEEDS_SHARED_DATA();
  std::vector<double> shortfalls;
  for (const CsvRow& row : read_plain_csv(shared_data("tsplib/expected.csv"))) {
    const std::string& name = row.at("instance");
    const int size = std::stoi(row.at("cities"));
    if (size > 450) break;
    const bool symmetric = std::filesystem::exists(shared_data("tsplib/tsp/" + name + ".tsp"));
    const auto problem = problem_type_reading(".tsp").read(
        shared_data(symmetric ? "tsplib/tsp/" + name + ".tsp" : "tsplib/atsp/" + name + ".atsp"),
        ".tsp", {});
    const double optimum = std::stod(row.at("optimum"));
    const double bound = problem->certified_bound();
    EXPECT_LE(bound, optimum) << name;
    if (symmetric && name != "linhp318") shortfalls.push_back(1 - bound / optimum);
    if (size <= 22) {
      EXPECT_EQ(solve(*problem, "dp").objective, optimum) << name;
    }
    if (size <= 29) {
      EXPECT_LE(solve(*problem, "acs").objective, 1.02 * optimum) << name;
      EXPECT_LE(solve(*problem, "rollout", {{"polish", "true"}}).objective, 1.01 * optimum) << name;
    }
    if (size <= 53) {
      EXPECT_LE(solve(*problem, "local-search").objective, 1.003 * optimum) << name;
    }
  }
  EXPECT_LT(std::accumulate(shortfalls.begin(), shortfalls.end(), 0.0) /
                static_cast<double>(shortfalls.size()),
            0.015);
}

TEST(Fleet, RefusesToursThatAreNotItsOwn) {
  const Cities cities = tied_cities(6, 1);
  const Fleet fleet = make_fleet({{"depots", "1,4"}}, cities);
  const auto reason = [&](std::vector<double> numbers) {
    return verify_routes(cities, fleet, numbers).reason;
  };
  EXPECT_EQ(reason({4, 2, 3, 4, 1, 5, 6, 1}), "");
  EXPECT_THAT(reason({1, 2, 3, 5, 6, 4}), HasSubstr("there must be 2 tours"));
  EXPECT_THAT(reason({1, 2, 3, 1, 5, 6}), HasSubstr("each from its depot"));
  EXPECT_THAT(reason({1, 2, 3, 4, 5}), HasSubstr("city 6 0 times"));
  EXPECT_THAT(reason({1, 2, 3, 4, 5, 7}), HasSubstr("has city 7"));
  EXPECT_THAT(refusal([&] {
                make_fleet({{"salesmen", "6"}}, cities);
              }),
              HasSubstr("more salesmen than cities"));
  EXPECT_THAT(refusal([&] {
                make_fleet({{"depots", "7"}}, cities);
              }),
              HasSubstr("a depot must be from 1 to 6"));
}

}  // namespace
}  // namespace tourney::workers::tsp
