#include "workers/tsp/solvers/local_search/local_search.hpp"

#include <cmath>

#include "workers/tsp/solvers/greedy.hpp"
#include "workers/tsp/solvers/local_search/ruin_and_recreate.hpp"
#include "workers/tsp/solvers/local_search/three_opt.hpp"

namespace tourney::workers::tsp {
namespace {

std::int64_t descend(ThreeOpt& search, const Schedule& schedule) {
  std::int64_t gain = 0;
  for (int tries = 1; !search.at_optimum() && (tries % 256 != 0 || !schedule.out_of_time());
       ++tries) {
    gain += search.improve_next();
  }
  return gain;
}

}  // namespace

Tour improve_tour(const Cities& cities, Tour tour, Schedule schedule, std::uint64_t seed,
                  const Improved& improved) {
  const City start = tour.front();
  Length length = cities.length(tour);
  if (schedule.out_of_time() || cities.size() < 3) return tour;
  ThreeOpt search(cities, std::move(tour));
  length.value -= descend(search, schedule);
  if (improved) improved(length);

  const double heat = (cities.symmetric() ? 0.4 : 0.3) *
                      std::abs(static_cast<double>(length.value)) / cities.size() *
                      std::min(1.0, std::sqrt(500.0 / cities.size()));
  Random random(seed);
  Length shortest = length;
  // Empty while the current tour is the best.
  Tour best;
  for (search.tour().commit(); cities.size() > 3 && schedule.next_round(); search.tour().commit()) {
    const std::int64_t cost = search.kick(random);
    const std::int64_t change = cost - descend(search, schedule);
    if (change > 0 && static_cast<double>(change) > schedule.tolerance(heat, random)) {
      search.tour().undo();
      continue;
    }
    if (change > 0 && best.empty()) best = search.tour().committed_from(start);
    length.value += change;
    if (length <= shortest) best.clear();
    if (length < shortest && improved) improved(length);
    shortest = std::min(shortest, length);
  }
  return best.empty() ? search.tour().cities_from(start) : best;
}

Routes search_locally(const Problem& problem, Routes routes, int effort, SolveContext& context) {
  const Cities& cities = cities_of(problem);
  // What it takes to start and to hand in the answer counts too.
  const Seconds reserve =
      Seconds(0.02 + 1e-6 * cities.size()) + std::min(context.limits().time / 100, Seconds(0.2));
  const Schedule schedule(std::int64_t{effort} * std::max(cities.size(), 20),
                          context.time_left() - reserve, context.stop());
  // A large instance improves thousands of times a second.
  Stopwatch since_report;
  const Improved sometimes = [&](Length length) {
    if (cities.size() > 1000 && since_report.elapsed() < Seconds(1e-3)) return;
    since_report = {};
    reporter(context)(length);
  };
  const Fleet* const fleet = fleet_of(problem);
  routes = fleet != nullptr ? ruin_and_recreate(cities, *fleet, std::move(routes), schedule,
                                                context.seed(), sometimes)
                            : Routes{improve_tour(cities, std::move(routes.front()), schedule,
                                                  context.seed(), sometimes)};
  reporter(context)(cost_of(problem, routes));
  return routes;
}

BuiltinSolver local_search_solver() {
  return {{.name = "local-search",
           .version = 1,
           .summary = "iterated 3-opt on neighbour lists; ruin and recreate for several salesmen",
           .proves = false,
           .declines = {fixed_edges_trait},
           .options = {{.name = "effort",
                        .help = "rounds for each city, if time allows",
                        .default_value = "2000"},
                       start_option()}},
          [](const Problem& problem, SolveContext& context) {
            return to_numbers(search_locally(problem, greedy_solution(problem, context),
                                             context.number("effort"), context));
          }};
}

}  // namespace tourney::workers::tsp
