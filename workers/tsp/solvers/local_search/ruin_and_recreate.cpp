#include "workers/tsp/solvers/local_search/ruin_and_recreate.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "workers/tsp/model/neighbours.hpp"

namespace tourney::workers::tsp {
namespace {

class Rebuilder {
 public:
  Rebuilder(const Cities& cities, const Fleet& fleet, std::uint64_t seed)
      : cities_(cities),
        fleet_(fleet),
        customers_(fleet.customers(cities)),
        neighbours_(cities, CityIndex(cities), 20, 0),
        random_(seed) {}

  Random& random() { return random_; }

  void rebuild(Routes& routes) {
    std::vector<City> loose = ruin(routes);
    random_.shuffle(loose);
    std::vector<std::int64_t> lengths;
    for (const Tour& route : routes) lengths.push_back(cities_.length(route).value);
    for (; !loose.empty(); loose.pop_back()) {
      const auto idle = std::ranges::count(routes, 1, &Tour::size);
      insert(loose.back(), std::cmp_equal(idle, loose.size()), routes, lengths);
    }
  }

  /// What the search goes by. Under the longest tour, the total breaks the many ties.
  [[nodiscard]] double guide(const Routes& routes) const {
    const auto total = static_cast<double>(Fleet{}.cost(cities_, routes).value);
    return fleet_.longest
               ? static_cast<double>(fleet_.cost(cities_, routes).value) + total_weight * total
               : total;
  }

 private:
  static constexpr double total_weight = 0.05;

  std::vector<City> ruin(Routes& routes) {
    const City centre = customers_[random_.below(customers_.size())];
    const auto around = neighbours_.of(centre);
    // Now and then a long string, which lets two salesmen trade whole districts.
    const std::size_t longest = random_.below(20) == 0 ? 50 : 8;
    std::vector<City> loose;
    for (std::size_t strings = 1 + random_.below(3); strings > 0; --strings) {
      const City anchor = loose.empty() ? centre : around[random_.below(around.size())].city;
      for (Tour& route : routes) {
        const auto index = static_cast<std::size_t>(
            std::find(route.begin() + 1, route.end(), anchor) - route.begin());
        if (index == route.size()) continue;
        const std::size_t count = 1 + random_.below(std::min(longest, route.size() - 1));
        const std::size_t start =
            std::min(index - random_.below(std::min(count, index)), route.size() - count);
        const auto first = route.begin() + static_cast<std::ptrdiff_t>(start);
        loose.insert(loose.end(), first, first + static_cast<std::ptrdiff_t>(count));
        route.erase(first, first + static_cast<std::ptrdiff_t>(count));
      }
    }
    return loose;
  }

  /// Passes over a place now and then, so that the same ruin can end in other ways.
  void insert(City city, bool idle_only, Routes& routes, std::vector<std::int64_t>& lengths) {
    const std::int64_t longest = std::ranges::max(lengths);
    const std::size_t blink = customers_.size() < 12 ? 4 : 100;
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
        if (random_.below(blink) == 0) cost += 1e15;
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
                         std::uint64_t seed, const Improved& improved) {
  Rebuilder rebuilder(cities, fleet, seed);
  Routes best = routes;
  Length min = fleet.cost(cities, best);
  double guide = rebuilder.guide(routes);
  const double heat = std::abs(guide) / cities.size();
  for (Routes trial; schedule.next_round();) {
    trial = routes;
    rebuilder.rebuild(trial);
    if (const Length cost = fleet.cost(cities, trial); cost < min) {
      min = cost;
      best = trial;
      if (improved) improved(min);
    }
    if (const double tried = rebuilder.guide(trial);
        tried <= guide + schedule.tolerance(heat, rebuilder.random())) {
      guide = tried;
      routes.swap(trial);
    }
  }
  return best;
}

}  // namespace tourney::workers::tsp
