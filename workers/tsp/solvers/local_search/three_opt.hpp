#pragma once

#include <deque>
#include <vector>

#include "base/values/random.hpp"
#include "workers/tsp/solvers/local_search/array_tour.hpp"
#include "workers/tsp/solvers/local_search/search_graph.hpp"

// The moves of the local search for one salesman.

namespace tourney::workers::tsp {

/// A region is `count` cities with consecutive numbers.
struct Region {
  City first;
  int count;
};

/// Improves a tour by sequential 2-opt and 3-opt moves along neighbour lists, which include
/// Or-opt's. Where distances are asymmetric it makes only the move that reverses no path.
class ThreeOpt {
 public:
  ThreeOpt(const SearchGraph& graph, Tour tour);

  ArrayTour& tour() { return tour_; }

  /// Improves the tour until it is locally optimal or time runs out, and returns the gain.
  std::int64_t descend(const Schedule& schedule);

  /// Makes a double-bridge move on three short neighbouring paths, which no single move undoes, and
  /// returns what that cost. They follow a city of the region. The tour must have at least four
  /// cities.
  std::int64_t kick(Region region, Random& random);

 private:
  /// Holds the first cities of a move. The whole move takes out the edges t1-t2, t3-t4 and t5-t6,
  /// and puts in t2-t3, t4-t5 and t6-t1.
  struct Exchange {
    City t1, t2, t3, t4;
  };

  [[nodiscard, gnu::always_inline]] std::int64_t distance(City from, City to) const {
    return cities_.distance(from, to);
  }
  /// Tries the next city whose edges have changed, and returns the gain.
  std::int64_t improve_next();
  /// Queues these cities to be tried again.
  void wake(std::initializer_list<City> cities);
  /// Replaces the edges a-b and c-d, where b follows a as d follows c, by a-c and b-d.
  void two_opt(City a, City b, City c, City d);
  /// These three make the first improving move that they find, and return its gain or else 0.
  std::int64_t improve(City t1, bool back);
  std::int64_t extend_two_opt(Exchange move, std::int64_t gain, bool back);
  std::int64_t open_subtour(Exchange move, std::int64_t gain, bool back);

  const Cities& cities_;
  const Neighbours& neighbours_;
  ArrayTour tour_;
  std::deque<City> active_;
  std::vector<char> is_active_;
};

}  // namespace tourney::workers::tsp
