#pragma once

#include <algorithm>
#include <limits>
#include <utility>
#include <vector>

#include "workers/tsp/solvers/greedy.hpp"
#include "workers/tsp/solvers/growing_routes.hpp"
#include "workers/tsp/solvers/rollout/engine.hpp"
#include "workers/tsp/solvers/rollout/step_search.hpp"

// The two problems that the engine rolls out. In both, a move is the next city.

namespace tourney::workers::tsp {

/// Describes one salesman with no horizon and no limit on the candidates. The searches of
/// step_search.hpp work on its state.
class TourProblem {
 public:
  using State = PartialTour;
  explicit TourProblem(const Cities& cities) : cities_(cities), all_(cities) {}

  [[nodiscard]] State start(City first) const {
    State state{{first}, {}, {}};
    for (City city = 0; city < cities_.size(); ++city) {
      if (city != first) state.remaining.push_back(city);
    }
    return state;
  }

  [[nodiscard]] static std::vector<Move> moves(const State& state) { return state.remaining; }
  [[nodiscard]] static std::size_t steps_left(const State& state) { return state.remaining.size(); }

  void apply(State& state, Move city) const {
    state.length += cities_.distance(state.visited.back(), city);
    state.visited.push_back(city);
    state.remaining.erase(std::ranges::lower_bound(state.remaining, city));
  }

  Length complete(State& state) const {
    state.visited = complete_greedily(std::move(state.visited), all_);
    state.remaining.clear();
    return cities_.length(state.visited);
  }

  [[nodiscard]] Length estimate(State state) const { return complete(state); }
  [[nodiscard]] static bool exact() { return true; }
  /// Gives no bound, as the searches of step_search.hpp have their own.
  [[nodiscard]] static Length bound(const State&) {
    return {std::numeric_limits<std::int64_t>::min()};
  }

 private:
  const Cities& cities_;
  CityIndex all_;
};

/// Describes any number of salesmen, with a horizon and a limit on the candidates.
class RoutesProblem {
 public:
  struct State {
    GrowingRoutes routes;
    /// This is the sum of the cheapest arcs into the cities that are left.
    std::int64_t entries = 0;
  };

  RoutesProblem(const Cities& cities, Fleet fleet, std::size_t horizon, std::size_t candidates,
                Bytes memory);

  [[nodiscard]] State start() const;
  [[nodiscard]] std::vector<Move> moves(const State& state) const;
  [[nodiscard]] static std::size_t steps_left(const State& state) {
    return state.routes.unvisited().count();
  }
  void apply(State& state, Move city) const;
  static Length complete(State& state);
  [[nodiscard]] Length estimate(State state) const;
  [[nodiscard]] bool exact() const { return std::cmp_greater_equal(horizon_, cities_.size()); }
  [[nodiscard]] Length bound(const State& state) const;

 private:
  const Cities& cities_;
  Fleet fleet_;
  std::size_t horizon_;
  std::size_t candidates_;
  Surroundings surroundings_;
  /// Each entry is the length of a city's cheapest incoming arc.
  std::vector<Distance> entries_;
  bool has_negative_arcs_ = false;
};

}  // namespace tourney::workers::tsp
