#pragma once

#include <limits>
#include <vector>

#include "tests/support/namespace.hpp"
#include "workers/tsp/model/cities.hpp"

namespace tourney::workers::tsp {

/// Runs rollout as its definition reads, on a distance matrix. It is the oracle of the tests and
/// the baseline of the benchmark. A lookahead of 0 is greedy.
class PlainRollout {
 public:
  PlainRollout(const Cities& cities, City start, int horizon = 1 << 30, int candidates = 1 << 30)
      : size_(cities.size()),
        horizon_(horizon),
        candidates_(candidates),
        tour_{start},
        visited_(size_) {
    for (City from = 0; from < size_; ++from) {
      for (City to = 0; to < size_; ++to) matrix_.push_back(cities.distance(from, to));
    }
    visited_[start] = 1;
  }

  Tour run(int lookahead) {
    while (std::ssize(tour_) < size_) {
      const int left = size_ - static_cast<int>(tour_.size());
      const City next = lookahead == 0
                            ? nearest(tour_.back(), visited_)
                            : best_after(tour_.back(), std::min(lookahead, left), left).second;
      visited_[next] = 1;
      tour_.push_back(next);
    }
    return tour_;
  }

 private:
  [[nodiscard]] Distance distance(City from, City to) const { return matrix_[from * size_ + to]; }

  [[nodiscard]] City nearest(City from, const std::vector<char>& visited) const {
    City best = -1;
    std::int64_t shortest_arc = std::numeric_limits<std::int64_t>::max();
    for (City to = 0; to < size_; ++to) {
      if (visited[to] == 0 && distance(from, to) < shortest_arc) {
        shortest_arc = distance(from, to);
        best = to;
      }
    }
    return best;
  }

  [[nodiscard]] int rank(City from, City city) const {
    int nearer = 0;
    for (City to = 0; to < size_; ++to) {
      if (visited_[to] == 0 &&
          std::pair(distance(from, to), to) < std::pair(distance(from, city), city)) {
        ++nearer;
      }
    }
    return nearer;
  }

  [[nodiscard]] std::int64_t cheapest_entries() const {
    std::int64_t sum = 0;
    for (City to = 0; to < size_; ++to) {
      Distance shortest_arc = std::numeric_limits<Distance>::max();
      for (City from = 0; from < size_; ++from) {
        shortest_arc = from == to ? shortest_arc : std::min(shortest_arc, distance(from, to));
      }
      sum += scratch_[to] == 0 ? shortest_arc : 0;
    }
    return sum;
  }

  std::int64_t complete(City from, int left) {
    scratch_ = visited_;
    std::int64_t length = 0;
    for (int steps = 0; left > 0; --left, ++steps) {
      if (steps == horizon_) return length + cheapest_entries();
      const City next = nearest(from, scratch_);
      scratch_[next] = 1;
      length += distance(from, next);
      from = next;
    }
    return length + distance(from, tour_.front());
  }

  /// Returns the shortest way home from `from` with `depth` free choices, and the first of them.
  std::pair<std::int64_t, City> best_after(City from, int depth, int left) {
    if (depth == 0) return {complete(from, left), -1};
    std::pair<std::int64_t, City> best{std::numeric_limits<std::int64_t>::max(), -1};
    for (City next = 0; next < size_; ++next) {
      if (visited_[next] != 0 || (candidates_ < left && rank(from, next) >= candidates_)) continue;
      visited_[next] = 1;
      best = std::min(best,
                      {distance(from, next) + best_after(next, depth - 1, left - 1).first, next});
      visited_[next] = 0;
    }
    return best;
  }

  int size_;
  int horizon_;
  int candidates_;
  Tour tour_;
  std::vector<Distance> matrix_;
  std::vector<char> visited_;
  std::vector<char> scratch_;
};

}  // namespace tourney::workers::tsp
