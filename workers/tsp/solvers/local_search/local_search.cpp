#include "workers/tsp/solvers/local_search/local_search.hpp"

#include <mutex>

#include "workers/tsp/solvers/greedy.hpp"
#include "workers/tsp/solvers/local_search/evolution/evolution.hpp"
#include "workers/tsp/solvers/local_search/iterated_search.hpp"
#include "workers/tsp/solvers/local_search/ruin_and_recreate.hpp"

// The solver `local-search`, which chooses a search for the instance and gives it its time and
// threads.

namespace tourney::workers::tsp {
namespace {

/// Starting and handing in the answer count towards the time limit, so the search ends early: by a
/// fixed time, by a time for each city, and by a margin of a hundredth of the limit.
constexpr double reserved_seconds = 0.02;
constexpr double reserved_seconds_per_city = 1e-6;
constexpr int time_limit_per_margin = 100;
constexpr double max_margin_seconds = 0.2;

/// A smaller instance gets as many rounds as one of this size, as they cost next to nothing.
constexpr int min_counted_cities = 20;

/// A large instance improves thousands of times a second, so not every incumbent is reported.
constexpr int max_cities_reported_in_full = 1000;
constexpr double min_seconds_between_reports = 1e-3;

/// On a smaller instance, kicks alone find the optimum at once, and the tours of a population would
/// be alike.
constexpr int min_cities_to_evolve = 30;

/// A tour of the population takes about as long as this many kicks for each city.
constexpr int effort_per_tour = 4;
/// The best tour of a population has little left to gain, so it gets only this part of the kicks.
constexpr int effort_per_final_kick = 50;

/// The population's tours take at most a quarter of the memory limit, at 16 bytes for each city.
constexpr std::int64_t memory_per_city_and_tour = 64;

std::int64_t rounds_for(const Cities& cities, int rounds_per_city) {
  return std::int64_t{rounds_per_city} * std::max(cities.size(), min_counted_cities);
}

Schedule schedule_for(const Cities& cities, int rounds_per_city, const SolveContext& context) {
  const Seconds reserve =
      Seconds(reserved_seconds + reserved_seconds_per_city * cities.size()) +
      std::min(context.limits().time / time_limit_per_margin, Seconds(max_margin_seconds));
  return {rounds_for(cities, rounds_per_city), context.time_left() - reserve, context.stop()};
}

Allowance allowance_for(const Cities& cities, int effort, Bytes memory) {
  std::int64_t tours = effort / effort_per_tour;
  if (memory.count > 0)
    tours = std::min(tours, memory.count / memory_per_city_and_tour / cities.size());
  const std::int64_t kicks = rounds_for(cities, effort);
  return {.tours = static_cast<int>(tours),
          .kicks = kicks / effort_per_final_kick,
          .kicks_alone = kicks};
}

/// Passes lengths from any thread on to a context, if they are the best so far.
class SparingReporter {
 public:
  /// Reports the first length at once.
  SparingReporter(const Cities& cities, Length first, SolveContext& context)
      : context_(context),
        in_full_(cities.size() <= max_cities_reported_in_full),
        reported_(first) {
    reporter(context_)(first);
  }

  void operator()(Length length) {
    const std::scoped_lock lock(mutex_);
    if (length >= reported_ ||
        (!in_full_ && since_report_.elapsed() < Seconds(min_seconds_between_reports)))
      return;
    since_report_ = {};
    reported_ = length;
    reporter(context_)(length);
  }

 private:
  SolveContext& context_;
  bool in_full_;
  std::mutex mutex_;
  Stopwatch since_report_;
  Length reported_;
};

/// Runs one annealing search on each thread, all from `routes`, and returns the best result.
Routes anneal(const Problem& problem, const Routes& routes, const Schedule& schedule, Team& team,
              std::uint64_t seed, const Improved& improved) {
  if (schedule.out_of_time()) return routes;
  const Cities& cities = cities_of(problem);
  std::vector<Routes> results(team.size());
  if (const Fleet* const fleet = fleet_of(problem)) {
    team.for_each(results.size(), 1, [&](std::size_t index, int) {
      results[index] =
          ruin_and_recreate(cities, *fleet, routes, schedule, Random(seed, index), improved);
    });
  } else {
    const SearchGraph graph(cities, schedule);
    team.for_each(results.size(), 1, [&](std::size_t index, int) {
      results[index] = {iterate_three_opt(graph, routes.front(), {0, cities.size()}, Keep::best,
                                          schedule, Random(seed, index), improved)};
    });
  }
  return *std::ranges::min_element(results, {},
                                   [&](const Routes& result) { return cost_of(problem, result); });
}

std::vector<double> solve_by_local_search(const Problem& problem, SolveContext& context) {
  const Cities& cities = cities_of(problem);
  Routes routes = greedy_solution(problem, context);
  SparingReporter report(cities, cost_of(problem, routes), context);
  const int effort = context.number("effort");
  const Schedule schedule = schedule_for(cities, effort, context);
  Team::run(context.limits().threads, [&](Team& team) {
    if (fleet_of(problem) == nullptr && cities.symmetric() &&
        cities.size() >= min_cities_to_evolve) {
      routes = {evolve_tour(cities, routes.front(),
                            allowance_for(cities, effort, context.limits().memory), schedule, team,
                            context.seed(), std::ref(report))};
    } else {
      routes = anneal(problem, routes, schedule, team, context.seed(), std::ref(report));
    }
  });
  reporter(context)(cost_of(problem, routes));
  return to_numbers(routes);
}

}  // namespace

Routes search_locally(const Problem& problem, Routes routes, int rounds_per_city,
                      SolveContext& context) {
  const Schedule schedule = schedule_for(cities_of(problem), rounds_per_city, context);
  SparingReporter report(cities_of(problem), cost_of(problem, routes), context);
  Team::run(1, [&](Team& team) {
    routes = anneal(problem, routes, schedule, team, context.seed(), std::ref(report));
  });
  reporter(context)(cost_of(problem, routes));
  return routes;
}

BuiltinSolver local_search_solver() {
  return {{.name = "local-search",
           .version = 2,
           .summary =
               "edge assembly crossover and iterated 3-opt; ruin and recreate for several salesmen",
           .proves = false,
           .declines = {fixed_edges_trait},
           .options = {{.name = "effort",
                        .help = "the rounds for each city, or four times the tours of a "
                                "population, if time allows",
                        .default_value = "2000"},
                       start_option()},
           .pause = false},
          solve_by_local_search};
}

}  // namespace tourney::workers::tsp
