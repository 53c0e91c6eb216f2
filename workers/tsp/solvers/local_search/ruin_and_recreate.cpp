#include "workers/tsp/solvers/local_search/ruin_and_recreate.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "workers/tsp/model/neighbours.hpp"

// Ruin and recreate, after the string removals of Christiaens and Vanden Berghe (2020). Each round
// takes a few strings of consecutive cities out of the routes near one city, and puts each city
// back where it costs least. Simulated annealing decides whether the result is kept.

namespace tourney::workers::tsp {
namespace {

/// A ruin is small and local, so that rounds are quick and often succeed: it takes a few short
/// strings among the nearest neighbours of one city.
constexpr std::size_t ruin_neighbours = 20;
constexpr std::size_t max_strings = 3;
constexpr std::size_t max_short_string = 8;

/// One ruin in so many takes long strings, which lets two salesmen trade whole districts.
constexpr std::size_t long_string_odds = 20;
constexpr std::size_t max_long_string = 50;

/// An insertion passes over one good position in so many (a "blink"), so that the same ruin can end
/// in other ways. A tiny instance has few different ruins, so it blinks more often.
constexpr std::size_t blink_odds = 100;
constexpr std::size_t tiny_blink_odds = 4;
constexpr std::size_t tiny_customer_count = 12;

/// A position that was passed over costs more than any other, but serves if there is no other.
constexpr double blink_penalty = 1e15;

class Rebuilder {
 public:
  Rebuilder(const Cities& cities, const Fleet& fleet, const Schedule& schedule, Random random)
      : cities_(cities),
        fleet_(fleet),
        customers_(fleet.customers(cities)),
        neighbours_(cities, CityIndex(cities), ruin_neighbours, 0,
                    [&] { return schedule.out_of_time(); }),
        random_(random) {}

  Random& random() { return random_; }

  void rebuild(Routes& routes) {
    std::vector<City> removed = ruin(routes);
    random_.shuffle(removed);
    std::vector<std::int64_t> lengths;
    for (const Tour& route : routes) lengths.push_back(cities_.length(route).value);
    for (; !removed.empty(); removed.pop_back()) {
      const auto idle = std::ranges::count(routes, 1, &Tour::size);
      insert(removed.back(), std::cmp_equal(idle, removed.size()), routes, lengths);
    }
  }

  /// Returns the cost that the search minimises. If the longest tour counts, a little of the total
  /// is added to break the many ties.
  [[nodiscard]] double search_cost(const Routes& routes) const {
    const auto total = static_cast<double>(Fleet{}.cost(cities_, routes).value);
    return fleet_.longest
               ? static_cast<double>(fleet_.cost(cities_, routes).value) + total_weight * total
               : total;
  }

 private:
  /// The weight is small, so that the longest tour still decides.
  static constexpr double total_weight = 0.05;

  /// Takes strings of cities out of the routes, and returns those cities.
  std::vector<City> ruin(Routes& routes) {
    const City centre = customers_[random_.below(customers_.size())];
    const auto around = neighbours_.of(centre);
    const std::size_t longest =
        random_.below(long_string_odds) == 0 ? max_long_string : max_short_string;
    std::vector<City> removed;
    for (std::size_t strings = 1 + random_.below(max_strings); strings > 0; --strings) {
      const City anchor = removed.empty() ? centre : around[random_.below(around.size())].city;
      for (Tour& route : routes) {
        const auto index = static_cast<std::size_t>(
            std::find(route.begin() + 1, route.end(), anchor) - route.begin());
        if (index == route.size()) continue;
        const std::size_t count = 1 + random_.below(std::min(longest, route.size() - 1));
        const std::size_t start =
            std::min(index - random_.below(std::min(count, index)), route.size() - count);
        const auto first = route.begin() + static_cast<std::ptrdiff_t>(start);
        removed.insert(removed.end(), first, first + static_cast<std::ptrdiff_t>(count));
        route.erase(first, first + static_cast<std::ptrdiff_t>(count));
      }
    }
    return removed;
  }

  /// Inserts `city` where it costs least. With `idle_only`, it goes to a salesman that has no city.
  void insert(City city, bool idle_only, Routes& routes, std::vector<std::int64_t>& lengths) {
    const std::int64_t longest = std::ranges::max(lengths);
    const std::size_t blink =
        customers_.size() < tiny_customer_count ? tiny_blink_odds : blink_odds;
    std::tuple<double, std::size_t, std::size_t, std::int64_t> best{infinity, 0, 0, 0};
    for (std::size_t salesman = 0; salesman < routes.size(); ++salesman) {
      const Tour& route = routes[salesman];
      if (idle_only && route.size() > 1) continue;
      for (std::size_t index = 1; index <= route.size(); ++index) {
        const City from = route[index - 1];
        const City to = route[index == route.size() ? 0 : index];
        const std::int64_t added = std::int64_t{cities_.distance(from, city)} +
                                   cities_.distance(city, to) -
                                   (from == to ? 0 : cities_.distance(from, to));
        auto cost = static_cast<double>(added);
        if (fleet_.longest) {
          cost = total_weight * cost +
                 static_cast<double>(std::max(longest, lengths[salesman] + added));
        }
        if (cost >= std::get<0>(best)) continue;
        if (random_.below(blink) == 0) cost += blink_penalty;
        best = std::min(best, {cost, salesman, index, added});
      }
    }
    const auto [cost, salesman, index, added] = best;
    routes[salesman].insert(routes[salesman].begin() + static_cast<std::ptrdiff_t>(index), city);
    lengths[salesman] += added;
  }

  const Cities& cities_;
  const Fleet& fleet_;
  std::vector<City> customers_;
  Neighbours neighbours_;
  Random random_;
};

}  // namespace

Routes ruin_and_recreate(const Cities& cities, const Fleet& fleet, Routes routes, Schedule schedule,
                         Random random, const Improved& improved) {
  if (schedule.out_of_time()) return routes;
  Rebuilder rebuilder(cities, fleet, schedule, random);
  Routes best = routes;
  Length best_cost = fleet.cost(cities, best);
  double current = rebuilder.search_cost(routes);
  const double temperature = std::abs(current) / cities.size();
  for (Routes trial; schedule.next_round();) {
    trial = routes;
    rebuilder.rebuild(trial);
    if (const Length cost = fleet.cost(cities, trial); cost < best_cost) {
      best_cost = cost;
      best = trial;
      if (improved) improved(best_cost);
    }
    if (const double tried = rebuilder.search_cost(trial);
        tried <= current + schedule.tolerance(temperature, rebuilder.random())) {
      current = tried;
      routes.swap(trial);
    }
  }
  return best;
}

}  // namespace tourney::workers::tsp
