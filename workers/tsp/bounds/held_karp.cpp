#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <tuple>

#include "workers/tsp/bounds/lower_bounds.hpp"
#include "workers/tsp/model/neighbours.hpp"
#include "workers/tsp/solvers/greedy.hpp"

namespace tourney::workers::tsp {
namespace {

/// Penalties are whole numbers in this fraction of a distance, so the bound has no rounding error.
constexpr std::int64_t precision = 1024;
using Penalties = std::vector<std::int64_t>;

/// A spanning tree of the cities other than 0, and the two cheapest edges at 0, where each edge
/// also costs the penalties of its ends. Less twice the penalties, that weighs no more than any
/// tour.
struct OneTree {
  std::int64_t bound = 0;
  std::vector<std::pair<City, City>> edges;
};

class Ascent {
 public:
  explicit Ascent(const Cities& cities) : cities_(cities), size_(cities.size()), penalties_(size_) {
    const Neighbours neighbours(cities, CityIndex(cities), cities.has_coordinates() ? 4 : 10, 1);
    for (City city = 0; city < size_; ++city) {
      for (const Neighbour& neighbour : neighbours.of(city)) link(city, neighbour.city);
    }
    // With a tour among the edges, the sparse bound cannot rise without end.
    const Tour tour = complete_greedily({0}, CityIndex(cities));
    for (int index = 0; index < size_; ++index) link(tour[index], tour[(index + 1) % size_]);
    ceiling_ = precision * cities.length(tour).value;
  }

  /// Climbs on a few edges, which is quick but proves nothing. Between climbs, a tree on all edges
  /// gives a true bound, and adds the edges that it shows to be missing.
  Length climb() {
    const int rounds = size_ <= 2000 ? 12 : size_ <= 7000 ? 6 : 3;
    std::int64_t proven = std::numeric_limits<std::int64_t>::min();
    for (int round = 0;; ++round) {
      const OneTree tree = full_tree();
      proven = std::max(proven, tree.bound);
      if (round == rounds || proven > ceiling_ - precision) break;
      for (const auto& [from, to] : tree.edges) link(from, to);
      std::ranges::sort(links_);
      links_.erase(std::unique(links_.begin(), links_.end()), links_.end());
      climb_sparsely(std::pow(0.02, 1.0 * round / rounds), std::pow(0.02, (round + 1.0) / rounds));
    }
    return {proven / precision + (proven % precision > 0 ? 1 : 0)};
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

  /// Prim's method.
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

  /// Kruskal's method.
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

  /// Subgradient steps with momentum, whose size falls from `first` to `last` times the usual one.
  /// It ends on the best penalties that it met.
  void climb_sparsely(double first, double last) {
    const int steps = std::min(size_, 100);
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
      const double size = 0.3 * first * std::pow(last / first, 1.0 * step / steps) *
                          static_cast<double>(ceiling_ - highest) / squares;
      for (City city = 0; city < size_; ++city) {
        direction[city] = 0.8 * direction[city] + 0.5 * surplus[city];
        penalties_[city] += std::llround(size * direction[city]);
      }
    }
    penalties_ = best;
  }

  const Cities& cities_;
  int size_;
  Penalties penalties_;
  std::vector<Link> links_;
  std::int64_t ceiling_ = 0;
};

}  // namespace

Length held_karp_bound(const Cities& cities) { return Ascent(cities).climb(); }

}  // namespace tourney::workers::tsp
