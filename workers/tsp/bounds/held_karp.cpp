#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <tuple>

#include "workers/tsp/bounds/lower_bounds.hpp"
#include "workers/tsp/model/neighbours.hpp"
#include "workers/tsp/solvers/greedy.hpp"

// The bound of Held and Karp (1970, 1971). Every tour is a 1-tree, so the cheapest 1-tree is a dual
// bound. A penalty on each city changes all tours alike but changes which 1-tree is cheapest, and a
// subgradient ascent seeks the penalties that give the highest bound.

namespace tourney::workers::tsp {
namespace {

/// Penalties are whole numbers in this fraction of a distance, so the bound has no rounding error.
constexpr std::int64_t precision = 1024;
using Penalties = std::vector<std::int64_t>;

/// The sparse graph starts with this many of each city's nearest edges. With coordinates it also
/// has one in each quadrant, so fewer will do.
constexpr std::size_t sparse_nearest = 4;
constexpr std::size_t sparse_nearest_in_matrix = 10;

/// A step is a factor times Polyak's, which would close the gap to the greedy tour. The factor
/// starts small, as that tour is far from optimal, and shrinks by `step_decay` over the whole
/// ascent.
constexpr int max_steps_per_round = 100;
constexpr double first_step_factor = 0.3;
constexpr double step_decay = 0.02;

/// A direction mixes the last one with the new subgradient, which damps zigzags.
constexpr double momentum = 0.8;
constexpr double subgradient_weight = 0.5;

/// Each round needs a tree on all n² edges, so larger instances get fewer rounds.
int ascent_rounds(int cities) { return cities <= 2000 ? 12 : cities <= 7000 ? 6 : 3; }

/// A 1-tree is a spanning tree of the cities other than 0, and the two cheapest edges at 0. Each
/// edge also costs the penalties of its ends. Less twice the penalties, it weighs no more than any
/// tour.
struct OneTree {
  std::int64_t bound = 0;
  std::vector<std::pair<City, City>> edges;
};

class Ascent {
 public:
  explicit Ascent(const Cities& cities) : cities_(cities), size_(cities.size()), penalties_(size_) {
    const Neighbours neighbours(
        cities, CityIndex(cities),
        cities.has_coordinates() ? sparse_nearest : sparse_nearest_in_matrix, 1);
    for (City city = 0; city < size_; ++city) {
      for (const Neighbour& neighbour : neighbours.of(city)) link(city, neighbour.city);
    }
    // With a tour among the edges, the sparse bound cannot rise without end.
    const Tour tour = complete_greedily({0}, CityIndex(cities));
    for (int index = 0; index < size_; ++index) link(tour[index], tour[(index + 1) % size_]);
    primal_bound_ = precision * cities.length(tour).value;
  }

  /// Climbs on a sparse graph, which is quick but gives no valid bound. Between climbs, a tree on
  /// all edges gives a dual bound, and adds the edges that it shows to be missing.
  Length climb() {
    const int rounds = ascent_rounds(size_);
    std::int64_t dual_bound = std::numeric_limits<std::int64_t>::min();
    for (int round = 0;; ++round) {
      const OneTree tree = full_tree();
      dual_bound = std::max(dual_bound, tree.bound);
      if (round == rounds || dual_bound > primal_bound_ - precision) break;
      for (const auto& [from, to] : tree.edges) link(from, to);
      std::ranges::sort(links_);
      links_.erase(std::unique(links_.begin(), links_.end()), links_.end());
      climb_sparsely(std::pow(step_decay, 1.0 * round / rounds),
                     std::pow(step_decay, (round + 1.0) / rounds));
    }
    return {dual_bound / precision + (dual_bound % precision > 0 ? 1 : 0)};
  }

 private:
  struct Link {
    City from;
    City to;
    Distance distance;
    std::int64_t cost = 0;
    friend std::strong_ordering operator<=>(const Link& a, const Link& b) {
      return std::tie(a.from, a.to) <=> std::tie(b.from, b.to);
    }
    friend bool operator==(const Link& a, const Link& b) {
      return a.from == b.from && a.to == b.to;
    }
  };

  void link(City a, City b) {
    if (a != 0 && b != 0) {
      links_.push_back({std::min(a, b), std::max(a, b), cities_.distance(a, b)});
    }
  }

  [[nodiscard]] std::int64_t cost(City a, City b) const {
    return precision * cities_.distance(a, b) + penalties_[a] + penalties_[b];
  }

  /// Adds the two cheapest edges at city 0, and takes the penalties off the bound.
  void close(OneTree& tree) const {
    std::array<std::pair<std::int64_t, City>, 2> cheapest;
    cheapest.fill({std::numeric_limits<std::int64_t>::max(), 0});
    for (City city = 1; city < size_; ++city) {
      cheapest[1] = std::min(cheapest[1], {cost(0, city), city});
      if (cheapest[1] < cheapest[0]) std::swap(cheapest[0], cheapest[1]);
    }
    for (const auto& [edge_cost, city] : cheapest) {
      tree.bound += edge_cost;
      tree.edges.emplace_back(0, city);
    }
    tree.bound -= 2 * std::accumulate(penalties_.begin(), penalties_.end(), std::int64_t{0});
  }

  /// Returns the cheapest 1-tree on all edges, by Prim's method.
  [[nodiscard]] OneTree full_tree() const {
    OneTree tree;
    std::vector<Link> open;
    for (City city = 2; city < size_; ++city) {
      open.push_back({1, city, 0, std::numeric_limits<std::int64_t>::max()});
    }
    for (City added = 1; !open.empty(); open.pop_back()) {
      Link* best = open.data();
      for (Link& offer : open) {
        if (const std::int64_t through = cost(added, offer.to); through < offer.cost) {
          offer = {added, offer.to, 0, through};
        }
        if (offer.cost < best->cost) best = &offer;
      }
      tree.bound += best->cost;
      tree.edges.emplace_back(best->from, added = best->to);
      *best = open.back();
    }
    close(tree);
    return tree;
  }

  /// Returns the cheapest 1-tree on the sparse graph, by Kruskal's method.
  OneTree sparse_tree() {
    for (Link& each : links_) {
      each.cost = precision * each.distance + penalties_[each.from] + penalties_[each.to];
    }
    std::ranges::sort(links_, {}, &Link::cost);
    std::vector<City> leader(size_);
    std::iota(leader.begin(), leader.end(), 0);
    const auto find = [&](City city) {
      while (leader[city] != city) city = leader[city] = leader[leader[city]];
      return city;
    };
    OneTree tree;
    for (const Link& each : links_) {
      const City from = find(each.from);
      const City to = find(each.to);
      if (from == to) continue;
      leader[from] = to;
      tree.bound += each.cost;
      tree.edges.emplace_back(each.from, each.to);
    }
    close(tree);
    return tree;
  }

  /// Takes subgradient steps with momentum, whose size falls from `first` to `last` times the usual
  /// one. It ends on the best penalties that it met.
  void climb_sparsely(double first, double last) {
    const int steps = std::min(size_, max_steps_per_round);
    std::vector<double> direction(size_);
    Penalties best = penalties_;
    std::int64_t highest = std::numeric_limits<std::int64_t>::min();
    for (int step = 0; step < steps; ++step) {
      const OneTree tree = sparse_tree();
      if (tree.bound > highest) {
        highest = tree.bound;
        best = penalties_;
      }
      std::vector<int> surplus(size_, -2);
      for (const auto& [from, to] : tree.edges) {
        ++surplus[from];
        ++surplus[to];
      }
      const double squares =
          std::inner_product(surplus.begin(), surplus.end(), surplus.begin(), 0.0);
      if (squares == 0) break;
      const double size = first_step_factor * first * std::pow(last / first, 1.0 * step / steps) *
                          static_cast<double>(primal_bound_ - highest) / squares;
      for (City city = 0; city < size_; ++city) {
        direction[city] = momentum * direction[city] + subgradient_weight * surplus[city];
        penalties_[city] += std::llround(size * direction[city]);
      }
    }
    penalties_ = best;
  }

  const Cities& cities_;
  int size_;
  Penalties penalties_;
  std::vector<Link> links_;
  std::int64_t primal_bound_ = 0;
};

}  // namespace

Length held_karp_bound(const Cities& cities) { return Ascent(cities).climb(); }

}  // namespace tourney::workers::tsp
