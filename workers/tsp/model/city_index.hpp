#pragma once

#include <limits>
#include <vector>

#include "workers/tsp/model/cities.hpp"

// Nearest-neighbour queries on a shrinking set of cities.

namespace tourney::workers::tsp {

inline constexpr City no_city = std::numeric_limits<City>::max();

/// Returns the number of the quadrant in which a position lies, as seen from `origin`.
inline int quadrant_of(const Point& position, const Point& origin) {
  return (position[0] < origin[0] ? 1 : 0) + (position[1] < origin[1] ? 2 : 0);
}

/// Holds a set of cities, at first all of them, and finds the nearest one. With coordinates it is a
/// k-d tree, so no matrix is needed; with a matrix it scans a row.
class CityIndex {
 public:
  explicit CityIndex(const Cities& cities);

  /// Returns the number of cities in the instance, including those that were removed.
  [[nodiscard]] std::size_t size() const { return present_.size(); }
  /// Returns all the instance's cities, box by box, so that near cities are mostly near in the
  /// list.
  [[nodiscard]] const std::vector<City>& order() const { return order_; }
  void remove(City city);
  [[nodiscard]] bool contains(City city) const { return present_[city] != 0; }

  /// Returns the nearest member other than `from`, with ties to the lowest number, or `no_city`.
  [[nodiscard]] City nearest(City from) const;

  /// Returns up to `count` members, nearest first. With a quadrant, from 0 to 3, it takes only
  /// those that lie in it as seen from `from`.
  [[nodiscard]] std::vector<City> nearest(City from, std::size_t count, int quadrant = -1) const;

 private:
  /// A box holds the cities of `order_` from `first` up to `last`. The children of box i are the
  /// boxes 2i + 1 and 2i + 2.
  struct Box {
    Point low{};
    Point high{};
    int first = 0;
    int last = 0;
    /// This is the lowest member inside, which settles ties without opening the box.
    City lowest = no_city;
    bool leaf = true;
  };
  struct Search;
  struct Gathering;

  void build(std::size_t box_index, int first, int last);
  [[nodiscard]] City lowest_in(std::size_t box_index) const;
  [[nodiscard]] double min_distance(const Point& from, const Box& box) const;
  void search(std::size_t box_index, double bound, Search& found) const;

  void gather(std::size_t box_index, Gathering& found) const;

  const Cities* cities_;
  std::vector<Point> positions_;
  std::vector<City> order_;
  std::vector<Box> boxes_;
  std::vector<std::size_t> leaf_of_;
  std::vector<char> present_;
};

}  // namespace tourney::workers::tsp
