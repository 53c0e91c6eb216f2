#include "workers/tsp/solvers/rollout/problems.hpp"

#include <limits>

namespace tourney::workers::tsp {

RoutesProblem::RoutesProblem(const Cities& cities, Fleet fleet, std::size_t horizon,
                             std::size_t candidates, Bytes memory)
    : cities_(cities),
      fleet_(std::move(fleet)),
      horizon_(horizon),
      candidates_(candidates),
      surroundings_(cities, memory),
      entries_(cities.size()) {
  const Unvisited all(surroundings_);
  for (City to = 0; to < cities.size() && cities.size() > 1; ++to) {
    entries_[to] = cities.distance(all.nearest(to), to);
    for (City from = 0; from < cities.size() && !cities.symmetric(); ++from) {
      if (from != to) entries_[to] = std::min(entries_[to], cities.distance(from, to));
    }
    has_negative_arcs_ = has_negative_arcs_ || entries_[to] < 0;
  }
}

RoutesProblem::State RoutesProblem::start() const {
  State state{{cities_, fleet_, surroundings_}};
  for (const City city : fleet_.customers(cities_)) state.entries += entries_[city];
  return state;
}

std::vector<Move> RoutesProblem::moves(const State& state) const {
  if (steps_left(state) == 0) return {};
  return state.routes.unvisited().nearest(state.routes.greedy_step().first, candidates_);
}

void RoutesProblem::apply(State& state, Move city) const {
  state.routes.add(city);
  state.entries -= entries_[city];
}

Length RoutesProblem::complete(State& state) {
  state.routes.extend_greedily(steps_left(state));
  state.entries = 0;
  return state.routes.cost(true);
}

Length RoutesProblem::estimate(State state) const {
  if (steps_left(state) <= horizon_) return complete(state);
  for (std::size_t step = 0; step < horizon_; ++step) {
    apply(state, state.routes.greedy_step().second);
  }
  // Under the longest tour, the salesmen share what is left.
  return {state.routes.cost(false).value +
          state.entries / (fleet_.longest ? std::ssize(fleet_.depots) : 1)};
}

Length RoutesProblem::bound(const State& state) const {
  if (has_negative_arcs_) return {std::numeric_limits<std::int64_t>::min()};
  return {state.routes.cost(false).value + (fleet_.longest ? 0 : state.entries)};
}

}  // namespace tourney::workers::tsp
