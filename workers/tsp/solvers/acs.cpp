#include <algorithm>
#include <cmath>
#include <utility>

#include "base/values/random.hpp"
#include "workers/problem/problem.hpp"
#include "workers/tsp/model/tours.hpp"
#include "workers/tsp/problem_type.hpp"
#include "workers/tsp/solvers/greedy.hpp"
#include "workers/tsp/solvers/unvisited.hpp"

// The Ant Colony System of Dorigo and Gambardella (1997). Each ant builds a tour, and prefers arcs
// that are short and rich in pheromone. An ant wears the pheromone off the arcs that it takes, so
// that the next ants try others. After each iteration, the arcs of the best tour gain pheromone.

namespace tourney::workers::tsp {
namespace {

/// An ant seldom looks beyond its candidates, so full neighbour lists pay only on small instances.
constexpr int max_cities_with_full_lists = 500;

/// A shorter arc counts as this long, as a length of 0 would make it infinitely attractive.
constexpr double min_arc_length = 0.1;

/// Holds the pheromone, which lies only on each city's arcs to its nearest others. An ant that has
/// visited all of those goes to the nearest city left.
class Colony {
 public:
  Colony(const Cities& cities, const SolveContext& context, Length greedy)
      : cities_(cities),
        surroundings_(cities, cities.size() <= max_cities_with_full_lists ? context.limits().memory
                                                                          : Bytes{0}),
        neighbours_(cities, CityIndex(cities), context.number("candidates"), 0),
        exploitation_(context.real("q0")),
        local_rate_(context.real("local_evaporation")),
        global_rate_(context.real("evaporation")),
        initial_(reward(greedy) / cities.size()),
        pheromone_(neighbours_.size(), initial_),
        random_(context.seed()) {
    const double beta = context.real("beta");
    for (City city = 0; city < cities.size(); ++city) {
      for (const Neighbour& neighbour : neighbours_.of(city)) {
        visibility_.push_back(std::pow(std::max(min_arc_length, 1.0 * neighbour.distance), -beta));
      }
    }
  }

  /// Builds one tour from a random city, with the local pheromone update at each step.
  Tour send_ant() {
    Unvisited unvisited(surroundings_);
    Tour tour{static_cast<City>(random_.below(cities_.size()))};
    for (unvisited.remove(tour.back()); unvisited.count() > 0; unvisited.remove(tour.back())) {
      const City from = tour.back();
      tour.push_back(choose(from, unvisited));
      update_pheromone(from, tour.back(), local_rate_, initial_);
    }
    update_pheromone(tour.back(), tour.front(), local_rate_, initial_);
    return tour;
  }

  /// Makes the global pheromone update along `tour`.
  void reinforce(const Tour& tour, Length length) {
    City from = tour.back();
    for (const City to : tour)
      update_pheromone(std::exchange(from, to), to, global_rate_, reward(length));
  }

  void reset_pheromone() { std::ranges::fill(pheromone_, initial_); }

 private:
  static double reward(Length length) {
    return 1 / std::max(1.0, static_cast<double>(length.value));
  }

  /// Takes the most attractive arc with probability q0, and otherwise draws one by its weight.
  City choose(City from, const Unvisited& unvisited) {
    weights_.clear();
    double total = 0;
    for (const Neighbour& neighbour : neighbours_.of(from)) {
      if (!unvisited.contains(neighbour.city)) continue;
      const std::size_t arc = neighbours_.index_of(neighbour);
      total += weights_.emplace_back(pheromone_[arc] * visibility_[arc], neighbour.city).first;
    }
    if (weights_.empty()) return unvisited.nearest(from);
    if (random_.uniform() < exploitation_) {
      return std::ranges::max(weights_, {}, &std::pair<double, City>::first).second;
    }
    double left = total * random_.uniform();
    for (const auto& [weight, city] : weights_) {
      if ((left -= weight) < 0) return city;
    }
    return weights_.back().second;
  }

  /// Moves an arc's pheromone towards `amount`, in both directions if distances are symmetric.
  void update_pheromone(City from, City to, double rate, double amount) {
    for (int direction = cities_.symmetric() ? 2 : 1; direction > 0;
         --direction, std::swap(from, to)) {
      const auto around = neighbours_.of(from);
      const auto arc = std::ranges::find(around, to, &Neighbour::city);
      if (arc != around.end()) {
        pheromone_[neighbours_.index_of(*arc)] +=
            rate * (amount - pheromone_[neighbours_.index_of(*arc)]);
      }
    }
  }

  const Cities& cities_;
  Surroundings surroundings_;
  Neighbours neighbours_;
  double exploitation_;
  double local_rate_;
  double global_rate_;
  double initial_;
  std::vector<double> pheromone_;
  /// An arc's visibility is its length to the power of -beta.
  std::vector<double> visibility_;
  std::vector<std::pair<double, City>> weights_;
  Random random_;
};

std::vector<double> solve_by_ants(const Problem& problem, SolveContext& context) {
  const Cities& cities = cities_of(problem);
  Tour best = complete_greedily({0}, CityIndex(cities));
  Length shortest = cities.length(best);
  reporter(context)(shortest);
  Colony colony(cities, context, shortest);
  const int ants = context.number("ants");
  const int patience = context.number("restart");
  // This is the best tour since the pheromone was last reset.
  Tour cycle_best;
  Length cycle_best_length;
  int stale = 0;
  for (int left = context.number("iterations"); left > 0 && !context.stop(); --left) {
    for (int ant = 0; ant < ants && !context.stop(); ++ant) {
      Tour tour = colony.send_ant();
      if (const Length length = cities.length(tour);
          cycle_best.empty() || length < cycle_best_length) {
        cycle_best = std::move(tour);
        cycle_best_length = length;
        stale = 0;
      }
    }
    if (cycle_best.empty()) break;
    colony.reinforce(cycle_best, cycle_best_length);
    if (cycle_best_length < shortest) {
      best = cycle_best;
      reporter(context)(shortest = cycle_best_length);
    }
    if (++stale == patience) {
      colony.reset_pheromone();
      cycle_best.clear();
    }
  }
  std::rotate(best.begin(), std::ranges::find(best, 0), best.end());
  return to_numbers(best);
}

OptionSpec rate_option(std::string name, std::string help, std::string default_value, int max = 1) {
  return {.name = std::move(name),
          .help = std::move(help),
          .default_value = std::move(default_value),
          .max = max,
          .fractional = true};
}

}  // namespace

BuiltinSolver acs_solver() {
  return {
      {.name = "acs",
       .version = 1,
       .summary = "Ant Colony System",
       .proves = false,
       .declines = {fixed_edges_trait, salesmen_trait},
       .options = {{.name = "ants",
                    .help = "the number of ants in each iteration",
                    .default_value = "10",
                    .min = 1},
                   {.name = "iterations",
                    .help = "the number of iterations, if time allows",
                    .default_value = "5000",
                    .min = 1},
                   rate_option("beta", "the weight of nearness against pheromone", "2", 20),
                   rate_option("q0", "how often an ant takes the best arc", "0.9"),
                   rate_option("evaporation",
                               "the share of pheromone that evaporates along the best tour", "0.1"),
                   rate_option("local_evaporation", "the share that evaporates at each ant's step",
                               "0.1"),
                   {.name = "candidates",
                    .help = "how many of a city's nearest arcs carry pheromone",
                    .default_value = "30",
                    .min = 1},
                   {.name = "restart",
                    .help =
                        "iterations with no better tour until the pheromone is reset; 0 for never",
                    .default_value = "500"}}},
      solve_by_ants};
}

}  // namespace tourney::workers::tsp
