#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "workers/tsp/model/cities.hpp"

// A tour of the population, in the two forms that edge assembly crossover needs.

namespace tourney::workers::tsp {

/// These are the two cities next to a city in a tour, in either order.
using Links = std::array<City, 2>;

/// It makes both comparisons, since a branch between them could not be predicted.
inline bool has(const Links& links, City city) {
  return static_cast<int>(links[0] == city) + static_cast<int>(links[1] == city) != 0;
}

/// A change gives a city other links.
struct Relink {
  City city;
  Links links;
};

/// Holds an undirected tour of at least three cities, both as an array and as the links of each
/// city.
class LinkedTour {
 public:
  LinkedTour() = default;
  explicit LinkedTour(Tour tour);

  [[nodiscard]] int size() const { return static_cast<int>(order_.size()); }
  [[nodiscard]] const Tour& order() const { return order_; }
  [[nodiscard]] int position(City city) const { return position_[city]; }
  [[nodiscard]] const Links& links(City city) const { return links_[city]; }

  /// Returns the position of the end of an edge from which the array goes on to its other end.
  [[nodiscard]] int position(City a, City b) const {
    const auto [low, high] = std::minmax(position_[a], position_[b]);
    return high - low == 1 ? low : high;
  }

  /// Makes the changes, which must leave a tour. The longest path that stays whole is not moved.
  void relink(std::span<const Relink> changes);

 private:
  /// A piece is `count` cities of the array, from the position `first` in the direction `step`.
  struct Piece {
    int first;
    int count;
    int step;
  };

  [[nodiscard]] int wrapped(int position) const {
    return position < 0 ? position + size() : position >= size() ? position - size() : position;
  }
  /// Returns the pieces that the array falls into when it is cut after these positions, in the
  /// order in which the links join them, from the longest.
  [[nodiscard]] std::vector<Piece> pieces(const std::vector<int>& cuts) const;

  Tour order_;
  std::vector<int> position_;
  std::vector<Links> links_;
};

}  // namespace tourney::workers::tsp
