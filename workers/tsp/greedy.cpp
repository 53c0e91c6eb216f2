#include "workers/tsp/greedy.hpp"

#include <fmt/format.h>

#include "workers/tsp/family.hpp"
#include "workers/tsp/tours.hpp"

namespace tourney::tsp {

Tour complete_greedily(Tour tour, CityIndex unvisited) {
  for (const City city : tour) unvisited.remove(city);
  for (City next = unvisited.nearest(tour.back()); next != no_city;
       next = unvisited.nearest(next)) {
    unvisited.remove(next);
    tour.push_back(next);
  }
  return tour;
}

OptionSpec start_option() {
  return {.name = "start", .help = "the first city", .fallback = "1", .least = 1};
}

City start_city(const Cities& cities, const SolveContext& context) {
  const int start = context.number("start");
  if (start > cities.size()) {
    throw Unsupported(
        fmt::format("start is {}, but there are only {} cities", start, cities.size()));
  }
  return start - 1;
}

BuiltinSolver greedy_solver() {
  return {{.name = "greedy",
           .version = 1,
           .summary = "always goes to the nearest unvisited city",
           .proves = false,
           .declines = {fixed_edges_trait},
           .options = {start_option()}},
          [](const Problem& problem, SolveContext& context) {
            const Cities& cities = cities_of(problem);
            const Tour tour = complete_greedily({start_city(cities, context)}, CityIndex(cities));
            context.report_incumbent(static_cast<double>(cities.length(tour).value));
            return to_numbers(tour);
          }};
}

}  // namespace tourney::tsp
