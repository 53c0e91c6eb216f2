#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "base/values/units.hpp"
#include "workers/tsp/model/neighbours.hpp"

namespace tourney::workers::tsp {

/// What the copies of an Unvisited share.
class Surroundings {
 public:
  /// It lists all of each city's neighbours if that takes no more than a part of `memory`.
  Surroundings(const Cities& cities, Bytes memory) : all_(cities) {
    const std::int64_t size = cities.size();
    if (size <= 3000 && size * size * 64 <= memory.count) lists_.emplace(cities, all_, size, 0);
  }

 private:
  friend class Unvisited;
  CityIndex all_;
  std::optional<Neighbours> lists_;
};

/// The cities that a tour has yet to visit; cheap to copy where the surroundings have lists.
class Unvisited {
 public:
  /// At first, all.
  explicit Unvisited(const Surroundings& surroundings)
      : lists_(surroundings.lists_ ? &*surroundings.lists_ : nullptr),
        present_(surroundings.all_.size(), 1),
        count_(present_.size()) {
    if (lists_ == nullptr) index_ = surroundings.all_;
  }

  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] bool contains(City city) const { return present_[city] != 0; }

  void remove(City city) {
    count_ -= std::exchange(present_[city], 0);
    if (index_) index_->remove(city);
  }

  /// With ties to the lowest number. There must be one.
  [[nodiscard]] City nearest(City from) const {
    if (index_) return index_->nearest(from);
    const Neighbour* neighbour = lists_->of(from).data();
    while (present_[neighbour->city] == 0) ++neighbour;
    return neighbour->city;
  }

  /// The `max` nearest, in ascending order of number.
  [[nodiscard]] std::vector<City> nearest(City from, std::size_t max) const;

 private:
  const Neighbours* lists_;
  std::optional<CityIndex> index_;
  std::vector<char> present_;
  std::size_t count_;
};

}  // namespace tourney::workers::tsp
