#include "workers/tsp/solvers/local_search/evolution/greedy_edges.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "workers/tsp/solvers/local_search/evolution/linked_tour.hpp"

// The multiple-fragment heuristic of Bentley (1992), on lengths with random noise. Edges are taken
// from the shortest up, unless they would branch or close a cycle. The paths that result are joined
// by always going to the nearest free end.

namespace tourney::workers::tsp {
namespace {

/// Longer edges are seldom taken, and would only slow the sorting.
constexpr std::size_t edges_per_city = 5;

}  // namespace

GreedyEdges::GreedyEdges(const SearchGraph& graph) : graph_(graph) {
  const auto nearest = [&](City city) {
    const std::span<const Neighbour> all = graph.neighbours().of(city);
    return all.first(std::min(all.size(), edges_per_city));
  };
  for (City from = 0; from < graph.cities().size(); ++from) {
    for (const auto& [to, distance] : nearest(from)) {
      if (from < to || std::ranges::count(nearest(to), from, &Neighbour::city) == 0) {
        // The half lets the noise break ties among edges of length 0.
        candidates_.push_back({static_cast<float>(distance + 0.5), from, to});
      }
    }
  }
}

Tour GreedyEdges::build(double noise, Random& random) const {
  std::vector<Candidate> edges = candidates_;
  for (Candidate& edge : edges) edge.weight *= static_cast<float>(1 + noise * random.uniform());
  std::ranges::stable_sort(edges, {}, &Candidate::weight);

  const int size = graph_.cities().size();
  std::vector<Links> links(size, {no_city, no_city});
  const auto inner = [&](City city) { return links[city][1] != no_city; };
  std::vector<City> other_end(size);
  std::iota(other_end.begin(), other_end.end(), 0);
  for (const auto& [weight, from, to] : edges) {
    if (inner(from) || inner(to) || other_end[from] == to) continue;
    links[from] = {to, links[from][0]};
    links[to] = {from, links[to][0]};
    const Links ends{other_end[from], other_end[to]};
    other_end[ends[0]] = ends[1];
    other_end[ends[1]] = ends[0];
  }

  CityIndex free_ends = graph_.index();
  // An index is quickest at removing cities from the highest down.
  for (City city = size - 1; city >= 0; --city) {
    if (inner(city)) free_ends.remove(city);
  }
  Tour tour;
  for (City end = free_ends.nearest(static_cast<City>(random.below(size))); end != no_city;
       end = free_ends.nearest(tour.back())) {
    free_ends.remove(end);
    free_ends.remove(other_end[end]);
    for (City previous = no_city, city = end; city != no_city;) {
      tour.push_back(city);
      previous = std::exchange(city, links[city][links[city][0] == previous ? 1 : 0]);
    }
  }
  return tour;
}

}  // namespace tourney::workers::tsp
