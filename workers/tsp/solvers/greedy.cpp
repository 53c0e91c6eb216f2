#include "workers/tsp/solvers/greedy.hpp"

#include <fmt/format.h>

#include "workers/tsp/problem_type.hpp"
#include "workers/tsp/solvers/growing_routes.hpp"

namespace tourney::workers::tsp {

Tour complete_greedily(Tour tour, CityIndex unvisited) {
  for (const City city : tour) unvisited.remove(city);
  for (City next = unvisited.nearest(tour.back()); next != no_city;
       next = unvisited.nearest(next)) {
    unvisited.remove(next);
    tour.push_back(next);
  }
  return tour;
}

Routes greedy_routes(const Cities& cities, const Fleet& fleet) {
  const Surroundings surroundings(cities, Bytes{0});
  GrowingRoutes growing(cities, fleet, surroundings);
  growing.extend_greedily(cities.size());
  return growing.routes();
}

OptionSpec start_option() {
  return {.name = "start", .help = "the first city", .default_value = "1", .min = 1};
}

City start_city(const Problem& problem, const SolveContext& context) {
  const Cities& cities = cities_of(problem);
  const int start = context.number("start");
  if (start != 1 && fleet_of(problem) != nullptr) {
    throw Unsupported("salesmen start at their depots, not at 'start'");
  }
  if (start > cities.size()) {
    throw Unsupported(
        fmt::format("start is {}, but there are only {} cities", start, cities.size()));
  }
  return start - 1;
}

Routes greedy_solution(const Problem& problem, const SolveContext& context) {
  const Cities& cities = cities_of(problem);
  const City start = start_city(problem, context);
  const Fleet* const fleet = fleet_of(problem);
  return fleet != nullptr ? greedy_routes(cities, *fleet)
                          : Routes{complete_greedily({start}, CityIndex(cities))};
}

BuiltinSolver greedy_solver() {
  return {{.name = "greedy",
           .version = 1,
           .summary = "always goes to the nearest unvisited city",
           .proves = false,
           .declines = {fixed_edges_trait},
           .options = {start_option()}},
          [](const Problem& problem, SolveContext& context) {
            const Routes routes = greedy_solution(problem, context);
            reporter(context)(cost_of(problem, routes));
            return to_numbers(routes);
          }};
}

}  // namespace tourney::workers::tsp
