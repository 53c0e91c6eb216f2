#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "tests/support/folder.hpp"
#include "tests/workers/recording_context.hpp"
#include "tests/workers/tsp/random_cities.hpp"
#include "workers/tsp/generators.hpp"
#include "workers/tsp/model/tours.hpp"
#include "workers/tsp/solvers/local_search/evolution/evolution.hpp"
#include "workers/tsp/solvers/local_search/evolution/greedy_edges.hpp"
#include "workers/tsp/solvers/local_search/evolution/population.hpp"
#include "workers/tsp/solvers/local_search/evolution/regional_search.hpp"
#include "workers/tsp/solvers/local_search/three_opt.hpp"
#include "workers/work/builtin_run.hpp"
#include "workers/work/problem_types.hpp"

namespace tourney::workers::tsp {
namespace {

using EdgeSet = std::set<std::pair<City, City>>;

const std::atomic<bool> never_stopped = false;

Schedule unhurried() { return {0, Seconds(1e6), never_stopped}; }

Tour shuffled_tour(int size, Random& random) {
  Tour tour(size);
  std::iota(tour.begin(), tour.end(), 0);
  random.shuffle(tour);
  return tour;
}

EdgeSet edges_in(const Tour& tour) {
  EdgeSet edges;
  for (std::size_t index = 0; index < tour.size(); ++index) {
    edges.insert(std::minmax(tour[index], tour[(index + 1) % tour.size()]));
  }
  return edges;
}

/// Returns NaN unless the tour visits each city once.
double verified_length(const Cities& cities, const Tour& tour) {
  std::vector<double> numbers = to_numbers(tour);
  return verify_tour(cities, numbers).objective;
}

/// Returns an instance of any metric, with ties or clusters. A matrix is made symmetric.
Cities symmetric_cities(int size, std::uint64_t seed) {
  Cities cities = seed % 2 == 0 ? tied_cities(size, seed / 2) : scattered_cities(size, seed / 2);
  if (cities.symmetric()) return cities;
  std::vector<Distance> matrix;
  for (City from = 0; from < size; ++from) {
    for (City to = 0; to < size; ++to)
      matrix.push_back(cities.distance(std::min(from, to), std::max(from, to)));
  }
  return {size, matrix};
}

std::vector<Relink> changes_between(const LinkedTour& from, const LinkedTour& to) {
  std::vector<Relink> changes;
  for (City city = 0; city < from.size(); ++city) {
    if (!std::ranges::is_permutation(from.links(city), to.links(city)))
      changes.push_back({city, to.links(city)});
  }
  return changes;
}

Tour with_reversals(Tour tour, int reversals, Random& random) {
  for (; reversals > 0; --reversals) {
    std::rotate(tour.begin(), tour.begin() + static_cast<int>(random.below(tour.size())),
                tour.end());
    std::reverse(tour.begin(), tour.begin() + static_cast<int>(random.below(tour.size())));
  }
  return tour;
}

TEST(Neighbours, AreTheNearestOverallAndInEachQuadrant) {
  for (int seed = 0; seed < 66; ++seed) {
    const Cities cities = symmetric_cities(2 + seed, seed);
    const Neighbours neighbours(cities, CityIndex(cities), 5, 2);
    for (City from = 0; from < cities.size(); ++from) {
      Tour all(cities.size());
      std::iota(all.begin(), all.end(), 0);
      std::erase(all, from);
      std::ranges::stable_sort(all, {}, [&](City to) { return cities.distance(from, to); });
      Tour expected;
      std::array<int, 4> counts{};
      for (const City to : all) {
        const bool early = cities.has_coordinates() &&
                           ++counts[quadrant_of(cities.position(to), cities.position(from))] <= 2;
        if (early || expected.size() < 5) expected.push_back(to);
      }
      ASSERT_TRUE(std::ranges::equal(neighbours.of(from), expected, {}, &Neighbour::city)) << seed;
    }
    EXPECT_TRUE(Neighbours(cities, CityIndex(cities), 5, 2, [] { return true; }).of(1).empty());
  }
}

TEST(ThreeOpt, KeepsCountOfEveryMoveAndUndoesExactly) {
  for (int seed = 0; seed < 120; ++seed) {
    const Cities cities = tied_cities(4 + seed % 53, seed);
    Random random(seed);
    Tour start(cities.size());
    std::iota(start.begin(), start.end(), 0);
    const SearchGraph graph(cities, unhurried());
    ThreeOpt search(graph, start);
    std::int64_t length = cities.length(start).value;
    for (int round = 0; round < 30; ++round) {
      length += search.kick({0, cities.size()}, random);
      length -= search.descend(unhurried());
      ASSERT_EQ(verified_length(cities, search.tour().cities_from(0)), length) << seed;
    }
    search.tour().undo();
    EXPECT_EQ(search.tour().cities_from(0), start) << seed;
  }
}

TEST(LinkedTour, BecomesAnyOtherTourByItsLinks) {
  Random random(1);
  for (int size = 3; size < 60; ++size) {
    LinkedTour tour(shuffled_tour(size, random));
    for (int round = 0; round < 40; ++round) {
      const LinkedTour target(with_reversals(tour.order(), round, random));
      tour.relink(changes_between(tour, target));
      ASSERT_EQ(edges_in(tour.order()), edges_in(target.order())) << size;
      ASSERT_TRUE(changes_between(tour, LinkedTour(tour.order())).empty()) << size;
      for (City city = 0; city < size; ++city) ASSERT_EQ(tour.order()[tour.position(city)], city);
    }
  }
}

TEST(AlternatingCycles, UseEachEdgeOfOnlyOneTourOnce) {
  Random random(1);
  for (int size = 4; size < 80; ++size) {
    AlternatingCycles cycles(size);
    for (int round = 0; round < 30; ++round) {
      const LinkedTour receiver(shuffled_tour(size, random));
      const LinkedTour donor(with_reversals(receiver.order(), round, random));
      std::array<EdgeSet, 2> edges{edges_in(receiver.order()), edges_in(donor.order())};
      // A tracing that is broken off must leave nothing behind.
      cycles.start(donor, receiver, 0);
      cycles.next(random);
      cycles.start(receiver, donor, static_cast<City>(random.below(size)));
      for (auto cycle = cycles.next(random); !cycle.empty(); cycle = cycles.next(random)) {
        ASSERT_EQ(cycle.size() % 2, 0U);
        for (std::size_t index = 0; index < cycle.size(); ++index) {
          const auto [from, to] = std::minmax(cycle[index], cycle[(index + 1) % cycle.size()]);
          ASSERT_EQ(edges[index % 2].erase({from, to}), 1U) << size;
          ASSERT_FALSE(has((index % 2 == 0 ? donor : receiver).links(from), to)) << size;
        }
      }
      ASSERT_EQ(edges[0], edges[1]) << size;
    }
  }
}

TEST(EdgeAssembly, MakesToursThatGainWhatItSays) {
  int joined = 0;
  for (int seed = 0; seed < 130; ++seed) {
    const Cities cities = symmetric_cities(8 + seed, seed);
    const SearchGraph graph(cities, unhurried());
    Random random(seed);
    const GreedyEdges greedy(graph);
    const LinkedTour donor(greedy.build(0.5, random));
    const LinkedTour parent(with_reversals(greedy.build(0.5, random), seed % 7, random));
    const double length = verified_length(cities, parent.order());
    ASSERT_FALSE(std::isnan(length)) << seed;
    EdgeAssembly assembly(graph);
    AlternatingCycles cycles(cities.size());
    for (const int reach : {1, 3, 1000}) {
      cycles.start(parent, donor, 0);
      for (auto cycle = cycles.next(random); !cycle.empty(); cycle = cycles.next(random)) {
        const Child* const child = assembly.assemble(parent, cycle, reach);
        if (child == nullptr) continue;
        LinkedTour tour = parent;
        tour.relink(child->changes);
        ASSERT_GT(child->gain, 0) << seed;
        ASSERT_EQ(verified_length(cities, tour.order()), length - static_cast<double>(child->gain))
            << seed;
        joined += child->changes.size() > cycle.size() ? 1 : 0;
      }
    }
  }
  EXPECT_GT(joined, 50);
}

TEST(EdgeEntropy, LosesWhatTheDefinitionSays) {
  Random random(1);
  std::vector<LinkedTour> tours;
  EdgeEntropy counted(12);
  while (tours.size() < 30) counted.count(tours.emplace_back(shuffled_tour(12, random)), 1);
  const auto entropy = [&] {
    std::map<std::pair<City, City>, double> shares;
    for (const LinkedTour& tour : tours) {
      for (const auto& edge : edges_in(tour.order()))
        shares[edge] += 1 / static_cast<double>(tours.size());
    }
    double sum = 0;
    for (const auto& [edge, share] : shares) sum -= share * std::log(share);
    return sum;
  };
  for (int round = 1; round < 300; ++round) {
    LinkedTour& tour = tours[random.below(tours.size())];
    const auto changes =
        changes_between(tour, LinkedTour(with_reversals(tours[0].order(), 1, random)));
    const double expected = entropy() - counted.loss(tour, changes);
    counted.relink(tour, changes);
    tour.relink(changes);
    ASSERT_NEAR(entropy(), expected, 1e-9) << round;
    if (round % 11 != 0) continue;
    counted.count(tours.back(), -1);
    tours.pop_back();
  }
}

TEST(Population, ImprovesAlikeOnAnyNumberOfThreads) {
  const Cities cities = scattered_cities(300, 23);
  const SearchGraph graph(cities, unhurried());
  std::vector<Tour> results;
  for (const int threads : {1, 3}) {
    Team::run(threads, [&](Team& team) {
      Random random(1);
      Population population(graph, team, random);
      while (population.size() < 20) {
        const Tour tour = GreedyEdges(graph).build(0.5, random);
        population.add({LinkedTour(tour), cities.length(tour)});
      }
      const Length first = population.best().length;
      for (int generation = 0; generation < 30; ++generation) {
        population.breed({.cycles = 20, .children = 2, .reach = 20}, unhurried());
        if (generation % 3 == 0) population.remove_worst();
      }
      EXPECT_LT(population.best().length, first);
      EXPECT_EQ(verified_length(cities, population.best().tour.order()),
                population.best().length.value);
      results.push_back(population.best().tour.order());
    });
  }
  EXPECT_EQ(results[0], results[1]);
}

TEST(RegionalSearch, MergesTheGoodPartsOfTwoTours) {
  // The best tour of points on a circle goes round it. Each tour has one mistake of its own.
  std::vector<Point> points(60);
  for (int city = 0; city < 60; ++city)
    points[city] = {1e4 * std::cos(0.1 * city), 1e4 * std::sin(0.1 * city), 0};
  const Cities cities(Metric::euclidean, points);
  Tour round(60);
  std::iota(round.begin(), round.end(), 0);
  std::array<Tour, 2> flawed{round, round};
  std::swap(flawed[0][10], flawed[0][11]);
  std::swap(flawed[1][40], flawed[1][43]);
  LinkedTour merged(flawed[0]);
  Random random(1);
  take_improvements(SearchGraph(cities, unhurried()), merged, LinkedTour(flawed[1]), random,
                    unhurried());
  EXPECT_EQ(edges_in(merged.order()), edges_in(round));
}

TEST(Evolution, ReturnsTheBestTourThatItReportedWheneverItIsStopped) {
  for (int seed = 0; seed < 70; ++seed) {
    const Cities cities = symmetric_cities(8 + 2 * seed, seed);
    Random random(seed);
    const Tour start = shuffled_tour(cities.size(), random);
    std::atomic<bool> stop = seed == 0;
    Length least = cities.length(start);
    int reports = 0;
    const Improved improved = [&](Length length) {
      least = std::min(least, length);
      if (++reports == seed) stop = true;
    };
    Team::run(1 + seed % 3, [&](Team& team) {
      const Tour tour =
          evolve_tour(cities, start, {.tours = seed % 17, .kicks = 90, .kicks_alone = 180},
                      {0, Seconds(1e6), stop}, team, seed, improved);
      EXPECT_EQ(verified_length(cities, tour), least.value) << seed;
      EXPECT_EQ(tour.front(), start.front()) << seed;
    });
  }
}

TEST(LocalSearch, RepeatsItselfOnSeveralThreads) {
  const testing::Folder folder;
  const auto file = folder.write("x.tsp", generators()[0].write("x", 120, 1));
  const ProblemType& type = problem_type_reading(".tsp");
  const BuiltinSolver& solver = find_builtin(type, "local-search", {});
  for (const ProblemSettings& settings : {ProblemSettings{}, ProblemSettings{{"salesmen", "3"}}}) {
    const auto problem = type.read(file, ".tsp", settings);
    const auto solution = [&] {
      testing::RecordingContext context(solver.spec, {{"effort", "60"}},
                                        {.memory = Bytes{1 << 30}, .threads = 2});
      std::vector<double> numbers = solver.solve(*problem, context);
      EXPECT_EQ(problem->verify(numbers, {}).objective, context.incumbent);
      return numbers;
    };
    EXPECT_EQ(solution(), solution());
  }
}

}  // namespace
}  // namespace tourney::workers::tsp
