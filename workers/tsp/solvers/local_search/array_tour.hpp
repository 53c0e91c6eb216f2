#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "workers/tsp/model/cities.hpp"

// A tour as an array of cities with each city's position. Stepping and testing the order of three
// cities take constant time; a reversal takes time in proportion to the shorter side.

namespace tourney::workers::tsp {

/// Holds a directed tour that can reverse any path, and undo what it did since the last `commit`.
class ArrayTour {
 public:
  explicit ArrayTour(Tour tour)
      : order_(std::move(tour)), position_(order_.size()), size_(static_cast<int>(order_.size())) {
    for (int index = 0; index < size_; ++index) position_[order_[index]] = index;
  }

  /// Returns the next city, or with `back` the previous one.
  [[nodiscard]] City step(City city, bool back = false) const {
    const int index = position_[city];
    if (back != mirrored_) return order_[index == 0 ? size_ - 1 : index - 1];
    return order_[index + 1 == size_ ? 0 : index + 1];
  }

  /// Tells whether the path from `first` to `last` passes `city`. With `back` it runs backwards.
  [[nodiscard]] bool between(City first, City city, City last, bool back) const {
    if (back != mirrored_) std::swap(first, last);
    return steps_between(first, city) <= steps_between(first, last);
  }

  /// Reverses the path that goes forwards from `first` to `last`.
  void reverse(City first, City last) {
    flip(first, last);
    journal_.emplace_back(last, first);
  }

  void commit() { journal_.clear(); }
  void undo() {
    for (; !journal_.empty(); journal_.pop_back()) {
      flip(journal_.back().first, journal_.back().second);
    }
  }

  [[nodiscard]] Tour cities_from(City start) const {
    Tour tour{start};
    while (std::ssize(tour) < size_) tour.push_back(step(tour.back()));
    return tour;
  }

  /// Returns the tour as it was at the last `commit`.
  [[nodiscard]] Tour committed_from(City start) const {
    ArrayTour before = *this;
    before.undo();
    return before.cities_from(start);
  }

 private:
  [[nodiscard]] int steps_between(City from, City to) const {
    const int difference = position_[to] - position_[from];
    return difference < 0 ? difference + size_ : difference;
  }

  /// Reverses a path, or the rest of the array if that is shorter. The array is then read the other
  /// way round, which gives the same tour.
  void flip(City first, City last) {
    if (mirrored_) std::swap(first, last);
    int left = position_[first];
    int right = position_[last];
    int length = steps_between(first, last) + 1;
    if (2 * length > size_) {
      left = std::exchange(right, left - 1) + 1;
      length = size_ - length;
      mirrored_ = !mirrored_;
    }
    for (int swaps = length / 2; swaps > 0; --swaps, ++left, --right) {
      if (left == size_) left = 0;
      if (right < 0) right = size_ - 1;
      std::swap(order_[left], order_[right]);
      position_[order_[left]] = left;
      position_[order_[right]] = right;
    }
  }

  Tour order_;
  std::vector<int> position_;
  int size_;
  bool mirrored_ = false;
  std::vector<std::pair<City, City>> journal_;
};

}  // namespace tourney::workers::tsp
