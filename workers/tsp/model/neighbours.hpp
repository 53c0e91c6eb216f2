#pragma once

#include <functional>
#include <span>
#include <vector>

#include "workers/tsp/model/city_index.hpp"

// Candidate lists, which keep a search to the few arcs that good tours use.

namespace tourney::workers::tsp {

struct Neighbour {
  City city;
  Distance distance;
};

/// Lists for each city a few others that a good tour is likely to go to, nearest first.
class Neighbours {
 public:
  /// Lists the `nearest` cities. With coordinates it adds the `per_quadrant` nearest in each
  /// quadrant, without which clusters would have no links. Once `give_up` returns true, the
  /// remaining lists are left empty.
  Neighbours(const Cities& cities, const CityIndex& all, std::size_t nearest,
             std::size_t per_quadrant, const std::function<bool()>& give_up = {});

  [[nodiscard]] std::span<const Neighbour> of(City city) const {
    return std::span(entries_).subspan(first_[city], first_[city + 1] - first_[city]);
  }
  /// Numbers all entries from 0, for values kept beside them.
  [[nodiscard]] std::size_t index_of(const Neighbour& entry) const {
    return &entry - entries_.data();
  }
  [[nodiscard]] std::size_t size() const { return entries_.size(); }

 private:
  std::vector<Neighbour> entries_;
  std::vector<std::size_t> first_{0};
};

}  // namespace tourney::workers::tsp
