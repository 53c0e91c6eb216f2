#pragma once

#include <deque>
#include <vector>

#include "base/values/random.hpp"
#include "workers/tsp/model/neighbours.hpp"
#include "workers/tsp/solvers/local_search/array_tour.hpp"

// The moves of the local search for one salesman.

namespace tourney::workers::tsp {

/// Improves a tour by sequential 2-opt and 3-opt moves along neighbour lists, which include
/// Or-opt's. Where distances are asymmetric it makes only the move that reverses no path.
class ThreeOpt {
 public:
  ThreeOpt(const Cities& cities, Tour tour);

  ArrayTour& tour() { return tour_; }

  /// Tries the next city whose edges have changed, and returns the gain. The tour must not be
  /// `at_optimum`.
  std::int64_t improve_next();
  [[nodiscard]] bool at_optimum() const { return active_.empty(); }

  /// Makes a double-bridge move on three short neighbouring paths, which no single move undoes, and
  /// returns what that cost. The tour must have at least four cities.
  std::int64_t kick(Random& random);

 private:
  /// Holds the first cities of a move. The whole move takes out the edges t1-t2, t3-t4 and t5-t6,
  /// and puts in t2-t3, t4-t5 and t6-t1.
  struct Exchange {
    City t1, t2, t3, t4;
  };

  [[nodiscard]] std::int64_t distance(City from, City to) const {
    return matrix_.empty() ? cities_.distance(from, to)
                           : matrix_[static_cast<std::size_t>(from) * cities_.size() + to];
  }
  /// Queues these cities to be tried again.
  void wake(std::initializer_list<City> cities);
  /// Replaces the edges a-b and c-d, where b follows a as d follows c, by a-c and b-d.
  void two_opt(City a, City b, City c, City d);
  /// These three make the first improving move that they find, and return its gain or else 0.
  std::int64_t improve(City t1, bool back);
  std::int64_t extend_two_opt(Exchange move, std::int64_t gain, bool back);
  std::int64_t open_subtour(Exchange move, std::int64_t gain, bool back);

  const Cities& cities_;
  std::vector<Distance> matrix_;
  Neighbours neighbours_;
  ArrayTour tour_;
  std::deque<City> active_;
  std::vector<char> is_active_;
};

}  // namespace tourney::workers::tsp
