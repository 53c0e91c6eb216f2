#include "workers/tsp/rollout/rollout.hpp"

#include <algorithm>
#include <memory>

#include "workers/tsp/family.hpp"
#include "workers/tsp/greedy.hpp"
#include "workers/tsp/rollout/step_search.hpp"
#include "workers/tsp/tours.hpp"

namespace tourney::tsp {
namespace {

std::unique_ptr<StepSearch> choose_search(const Cities& cities, const RolloutOptions& options,
                                          Team& team, const std::atomic<bool>& stop) {
  constexpr int most_tabled_cities = 10'000;
  const std::int64_t bytes_per_arc =
      (options.lookahead == 1 ? 22 : 12) + (cities.has_coordinates() ? 0 : 4);
  const std::int64_t size = cities.size();
  if (size > most_tabled_cities || size * size * bytes_per_arc > options.memory.count / 4 * 3) {
    return indexed_search(cities, options.lookahead, team);
  }
  return options.lookahead == 1 ? mending_search(cities, team, stop)
                                : detour_search(cities, options.lookahead, team, stop);
}

Tour roll_out(const Cities& cities, const RolloutOptions& options, Team& team,
              const std::atomic<bool>& stop, const std::function<void(Length)>& improved) {
  const CityIndex all(cities);
  // The best tour seen is the greedy completion of this.
  Tour opening{options.start};
  Length shortest = cities.length(complete_greedily(opening, all));
  if (improved) improved(shortest);

  PartialTour tour{opening, {}, {}};
  for (City city = 0; city < cities.size(); ++city) {
    if (city != options.start) tour.remaining.push_back(city);
  }
  const std::unique_ptr<StepSearch> search = choose_search(cities, options, team, stop);
  while (!tour.remaining.empty() && !stop) {
    const Choice choice = search->best(tour, shortest, stop);
    if (choice.length > shortest) break;  // Only a step that was stopped can miss the last best.
    if (choice.length < shortest && improved) improved(choice.length);
    shortest = choice.length;
    opening = tour.visited;
    opening.insert(opening.end(), choice.sequence.begin(), choice.sequence.end());

    const City next = choice.sequence.front();
    tour.length += cities.distance(tour.visited.back(), next);
    tour.visited.push_back(next);
    std::erase(tour.remaining, next);
  }
  return complete_greedily(std::move(opening), all);
}

}  // namespace

Tour rollout(const Cities& cities, const RolloutOptions& options, const std::atomic<bool>& stop,
             const std::function<void(Length)>& improved) {
  Tour tour;
  Team::run(options.threads,
            [&](Team& team) { tour = roll_out(cities, options, team, stop, improved); });
  return tour;
}

BuiltinSolver rollout_solver() {
  return {{.name = "rollout",
           .version = 1,
           .summary = "at each step, takes the city whose greedy completion is shortest",
           .proves = false,
           .declines = {fixed_edges_trait},
           .options = {{.name = "lookahead",
                        .help = "how many cities to try ahead before completing",
                        .fallback = "2",
                        .least = 1,
                        .most = 1000},
                       start_option()}},
          [](const Problem& problem, SolveContext& context) {
            const Cities& cities = cities_of(problem);
            const RolloutOptions options{context.number("lookahead"), start_city(cities, context),
                                         context.limits().threads, context.limits().memory};
            return to_numbers(rollout(cities, options, context.stop(), [&](Length length) {
              context.report_incumbent(static_cast<double>(length.value));
            }));
          }};
}

}  // namespace tourney::tsp
