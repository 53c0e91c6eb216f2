#include "workers/tsp/solvers/local_search/evolution/evolution.hpp"

#include <algorithm>
#include <cmath>

#include "workers/tsp/solvers/local_search/evolution/greedy_edges.hpp"
#include "workers/tsp/solvers/local_search/evolution/population.hpp"
#include "workers/tsp/solvers/local_search/evolution/regional_search.hpp"
#include "workers/tsp/solvers/local_search/three_opt.hpp"

// The genetic algorithm of Nagata and Kobayashi (2013), fitted to a time limit. A larger population
// ends on a shorter tour, but only if it has time to converge. So its size is set by how many tours
// can be built in a fixed share of the time, and it shrinks if it turns out to be late.

namespace tourney::workers::tsp {
namespace {

/// These are shares of the time. Tours are built until the first. From then on the population may
/// hold fewer and fewer of them, down to none at the second, which leaves time for the kicks.
constexpr double founding_ends = 0.3;
constexpr double breeding_ends = 0.87;

/// Less noise on the edges gives shorter first tours, but too alike. The very first has none, as
/// there may be no time for a second.
constexpr double founding_noise = 0.5;

/// With fewer tours, kicking one of them is the better use of the time.
constexpr int min_population = 5;

/// A large population has no good tour until late. So a copy of its first few tours is bred at
/// once, as a pilot, if building them took less than this share of the time.
constexpr int pilot_population = 12;
constexpr double max_time_before_pilot = 0.04;

/// A stage ends when less than the share `min_improved` of the pairs still have a shorter child.
struct Stage {
  Breeding breeding;
  double min_improved;
};

/// While shorter children are common, a quick choice between two is best, as it leaves time for
/// more tours. When they have become rare, more cycles are tried, and subtours are joined anywhere.
constexpr std::array<Stage, 2> stages{
    {{.breeding = {.cycles = 30, .children = 2, .reach = 50}, .min_improved = 0.2},
     {.breeding = {.cycles = 100, .children = 3, .reach = 5000}, .min_improved = 0.02}}};

/// That share is taken over a whole sweep of the cities, and at least so many generations.
constexpr int min_generations_judged = 5;

class Evolution {
 public:
  Evolution(const Cities& cities, const Schedule& schedule, Team& team, std::uint64_t seed,
            const Improved& improved)
      : graph_(cities, schedule),
        schedule_(schedule),
        time_(schedule.time_left()),
        team_(team),
        random_(seed),
        improved_(improved) {}

  /// Returns no tour if there was no time for one.
  Tour run(const Allowance& allowance) {
    if (schedule_.out_of_time()) return {};
    const GreedyEdges greedy(graph_);
    Population population(graph_, team_, Random(random_.next()));
    found(population, greedy, std::min(allowance.tours, pilot_population));
    Population::Member best = population.best();
    if (population.size() == pilot_population && allowance.tours > pilot_population) {
      if (time_used() < max_time_before_pilot) {
        Population pilot = population;
        breed(pilot, pilot.size(), stages.front());
        best = pilot.best();
        time_ = schedule_.time_left();
      }
      found(population, greedy, allowance.tours);
    }
    const int founders = population.size();
    const bool viable = founders >= min_population;
    for (const Stage& stage : stages) {
      if (viable) breed(population, founders, stage);
    }
    if (population.best().length < best.length) best = population.best();
    return search_regions(graph_, best.tour.order(),
                          viable ? allowance.kicks : allowance.kicks_alone, schedule_, team_,
                          random_, improved_);
  }

 private:
  [[nodiscard]] double time_used() const { return 1 - schedule_.time_left() / time_; }

  /// Tells whether there is time for another tour, and for enough of them to be of use.
  [[nodiscard]] bool may_grow(const Population& population, int tours) const {
    const double used = time_used();
    return population.size() < tours && tours >= min_population && !schedule_.out_of_time() &&
           used < founding_ends * std::min(1.0, 1.0 * population.size() / min_population);
  }

  /// Fills the population up to so many tours, if it may grow. It always gets a first tour.
  void found(Population& population, const GreedyEdges& greedy, int tours) {
    const std::uint64_t seed = random_.next();
    while (population.size() == 0 || may_grow(population, tours)) {
      std::vector<Population::Member> batch(std::clamp(tours - population.size(), 1, team_.size()));
      team_.for_each(batch.size(), 1, [&](std::size_t index, int) {
        const std::size_t number = population.size() + index;
        Random random(seed, number);
        ThreeOpt search(graph_, greedy.build(number == 0 ? 0 : founding_noise, random));
        search.descend(schedule_);
        batch[index].tour = LinkedTour(search.tour().cities_from(0));
        batch[index].length = graph_.cities().length(batch[index].tour.order());
      });
      for (Population::Member& member : batch) population.add(std::move(member));
      improved_(population.best().length);
    }
  }

  void breed(Population& population, int founders, const Stage& stage) {
    double improved = 0;
    double swept = 0;
    for (int generations = 1; time_used() < breeding_ends && !schedule_.out_of_time();
         ++generations) {
      const double room =
          founders * (breeding_ends - time_used()) / (breeding_ends - founding_ends);
      while (population.size() > min_population && population.size() > std::ceil(room))
        population.remove_worst();
      const Population::Progress progress = population.breed(stage.breeding, schedule_);
      improved_(population.best().length);
      improved += progress.improved;
      swept += progress.swept;
      if (swept < 1 || generations < min_generations_judged) continue;
      if (improved < stage.min_improved * generations) return;
      improved = swept = generations = 0;
    }
  }

  SearchGraph graph_;
  const Schedule& schedule_;
  /// The shares are of this time, which leaves out the building of the graph, and the pilot.
  Seconds time_;
  Team& team_;
  Random random_;
  const Improved& improved_;
};

/// Evolves a tour on a copy of the instance in which near cities have near numbers.
Tour evolve_renumbered(const Cities& cities, const Allowance& allowance, const Schedule& schedule,
                       Team& team, std::uint64_t seed, const Improved& improved) {
  const std::vector<City> originals = CityIndex(cities).order();
  if (schedule.out_of_time()) return {};
  std::vector<Point> points;
  points.reserve(originals.size());
  for (const City city : originals) points.push_back(cities.coordinates(city));
  const Cities renumbered(cities.metric(), std::move(points));
  Tour tour = Evolution(renumbered, schedule, team, seed, improved).run(allowance);
  for (City& city : tour) city = originals[city];
  return tour;
}

}  // namespace

Tour evolve_tour(const Cities& cities, Tour tour, const Allowance& allowance,
                 const Schedule& schedule, Team& team, std::uint64_t seed,
                 const Improved& improved) {
  if (schedule.out_of_time()) return tour;
  Tour found = cities.has_coordinates()
                   ? evolve_renumbered(cities, allowance, schedule, team, seed, improved)
                   : Evolution(cities, schedule, team, seed, improved).run(allowance);
  if (found.empty() || cities.length(found) > cities.length(tour)) return tour;
  std::rotate(found.begin(), std::ranges::find(found, tour.front()), found.end());
  return found;
}

}  // namespace tourney::workers::tsp
