#include "workers/tsp/solvers/local_search/iterated_search.hpp"

#include <cmath>

// Iterated local search with the acceptance rule of simulated annealing, after Martin, Otto and
// Felten (1991). Each round kicks the tour out of its local optimum and descends to another by
// 3-opt. A longer tour is kept with a probability that falls to 0 by the end of the search.

namespace tourney::workers::tsp {
namespace {

/// The first temperature is this fraction of the mean edge.
constexpr double symmetric_temperature = 0.4;
constexpr double asymmetric_temperature = 0.3;

/// Larger instances start cooler, as the time allows them fewer rounds for each city.
constexpr double max_cities_at_full_temperature = 500;

}  // namespace

Tour iterate_three_opt(const SearchGraph& graph, Tour tour, Region region, Keep keep,
                       Schedule schedule, Random random, const Improved& improved) {
  const Cities& cities = graph.cities();
  const City start = tour.front();
  Length length = cities.length(tour);
  if (schedule.out_of_time() || cities.size() < 3) return tour;
  ThreeOpt search(graph, std::move(tour));
  length.value -= search.descend(schedule);
  if (improved) improved(length);

  const double temperature =
      (cities.symmetric() ? symmetric_temperature : asymmetric_temperature) *
      std::abs(static_cast<double>(length.value)) / cities.size() *
      std::min(1.0, std::sqrt(max_cities_at_full_temperature / cities.size()));
  Length shortest = length;
  // The best tour is copied only when the search leaves it; until then this is empty.
  Tour best;
  for (search.tour().commit(); cities.size() > 3 && schedule.next_round(); search.tour().commit()) {
    const std::int64_t cost = search.kick(region, random);
    const std::int64_t change = cost - search.descend(schedule);
    if (change > 0 && static_cast<double>(change) > schedule.tolerance(temperature, random)) {
      search.tour().undo();
      continue;
    }
    if (keep == Keep::best && change > 0 && best.empty())
      best = search.tour().committed_from(start);
    length.value += change;
    if (length <= shortest) best.clear();
    if (length < shortest && improved) improved(length);
    shortest = std::min(shortest, length);
  }
  return best.empty() ? search.tour().cities_from(start) : best;
}

}  // namespace tourney::workers::tsp
