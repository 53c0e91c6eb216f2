#include "workers/tsp/model/city_index.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

// A k-d tree from which points can be deleted, after Bentley (1990). Each box is split at the
// median of its widest axis. A search opens the nearer child first, and skips a box that is empty
// or cannot hold a better city. Without coordinates the tree is a single leaf.

namespace tourney::workers::tsp {

struct CityIndex::Search {
  City from = no_city;
  City best = no_city;
  double distance = std::numeric_limits<double>::infinity();

  [[nodiscard]] bool improved_by(double other_distance, City other) const {
    return other_distance < distance || (other_distance == distance && other < best);
  }
};

CityIndex::CityIndex(const Cities& cities)
    : cities_(&cities), order_(cities.size()), leaf_of_(cities.size()), present_(cities.size(), 1) {
  std::iota(order_.begin(), order_.end(), 0);
  if (cities.has_coordinates()) {
    for (const City city : order_) positions_.push_back(cities.position(city));
  }
  build(0, 0, cities.size());
}

void CityIndex::build(std::size_t box_index, int first, int last) {
  // Scanning this many cities is quicker than opening more boxes.
  constexpr int leaf_size = 8;
  Box box{.first = first, .last = last, .leaf = positions_.empty() || last - first <= leaf_size};
  const auto begin = order_.begin() + first;
  const auto end = order_.begin() + last;
  std::size_t widest = 0;
  for (std::size_t axis = 0; axis < box.low.size() && !positions_.empty(); ++axis) {
    const auto [low, high] = std::ranges::minmax_element(
        begin, end, {}, [&](City city) { return positions_[city][axis]; });
    box.low[axis] = positions_[*low][axis];
    box.high[axis] = positions_[*high][axis];
    if (box.high[axis] - box.low[axis] > box.high[widest] - box.low[widest]) widest = axis;
  }
  if (box.leaf) {
    std::for_each(begin, end, [&](City city) { leaf_of_[city] = box_index; });
  } else {
    const int middle = std::midpoint(first, last);
    std::ranges::nth_element(begin, order_.begin() + middle, end, {},
                             [&](City city) { return std::pair(positions_[city][widest], city); });
    build(2 * box_index + 1, first, middle);
    build(2 * box_index + 2, middle, last);
  }
  boxes_.resize(std::max(boxes_.size(), box_index + 1));
  boxes_[box_index] = box;
  boxes_[box_index].lowest = lowest_in(box_index);
}

City CityIndex::lowest_in(std::size_t box_index) const {
  const Box& box = boxes_[box_index];
  if (!box.leaf)
    return std::min(boxes_[2 * box_index + 1].lowest, boxes_[2 * box_index + 2].lowest);
  City lowest = no_city;
  for (int member = box.first; member < box.last; ++member) {
    if (contains(order_[member])) lowest = std::min(lowest, order_[member]);
  }
  return lowest;
}

void CityIndex::remove(City city) {
  present_[city] = 0;
  for (std::size_t box_index = leaf_of_[city]; boxes_[box_index].lowest == city;
       box_index = (box_index - 1) / 2) {
    boxes_[box_index].lowest = lowest_in(box_index);
    if (box_index == 0) break;
  }
}

double CityIndex::min_distance(const Point& from, const Box& box) const {
  Point gap{};
  for (std::size_t axis = 0; axis < gap.size(); ++axis) {
    gap[axis] = std::max({0.0, box.low[axis] - from[axis], from[axis] - box.high[axis]});
  }
  return cities_->min_distance(gap);
}

void CityIndex::search(std::size_t box_index, double bound, Search& found) const {
  const Box& box = boxes_[box_index];
  if (box.lowest == no_city || !found.improved_by(bound, box.lowest)) return;
  if (box.leaf) {
    for (int member = box.first; member < box.last; ++member) {
      const City city = order_[member];
      if (!contains(city) || city == found.from) continue;
      const Distance distance = cities_->distance(found.from, city);
      if (found.improved_by(distance, city)) {
        found = {found.from, city, static_cast<double>(distance)};
      }
    }
    return;
  }
  const auto rank = [&](std::size_t child) {
    return std::tuple(min_distance(positions_[found.from], boxes_[child]), boxes_[child].lowest,
                      child);
  };
  auto near = rank(2 * box_index + 1);
  auto far = rank(2 * box_index + 2);
  if (far < near) std::swap(near, far);
  search(std::get<2>(near), std::get<0>(near), found);
  search(std::get<2>(far), std::get<0>(far), found);
}

struct CityIndex::Gathering {
  City from;
  std::size_t count;
  int quadrant;
  /// This is a heap, with the worst on top.
  std::vector<std::pair<double, City>> best;

  [[nodiscard]] bool improved_by(double distance, City city) const {
    return best.size() < count || std::pair(distance, city) < best.front();
  }

  /// Tells whether part of a box lies in the quadrant.
  [[nodiscard]] bool reaches(const Point& origin, const Point& low, const Point& high) const {
    return ((quadrant & 1) != 0 ? low[0] < origin[0] : high[0] >= origin[0]) &&
           ((quadrant & 2) != 0 ? low[1] < origin[1] : high[1] >= origin[1]);
  }
};

void CityIndex::gather(std::size_t box_index, Gathering& found) const {
  const Box& box = boxes_[box_index];
  const bool anywhere = found.quadrant < 0;
  if (!anywhere && !found.reaches(positions_[found.from], box.low, box.high)) return;
  if (!box.leaf) {
    const auto bound = [&](std::size_t child) {
      return std::pair(min_distance(positions_[found.from], boxes_[child]), child);
    };
    const auto [near, far] = std::minmax({bound(2 * box_index + 1), bound(2 * box_index + 2)});
    for (const auto& [distance, child] : {near, far}) {
      if (boxes_[child].lowest != no_city && found.improved_by(distance, boxes_[child].lowest)) {
        gather(child, found);
      }
    }
    return;
  }
  for (int member = box.first; member < box.last; ++member) {
    const City city = order_[member];
    if (!contains(city) || city == found.from) continue;
    if (!anywhere && quadrant_of(positions_[city], positions_[found.from]) != found.quadrant) {
      continue;
    }
    const double distance = cities_->distance(found.from, city);
    if (!found.improved_by(distance, city)) continue;
    if (found.best.size() == found.count) {
      std::ranges::pop_heap(found.best);
      found.best.pop_back();
    }
    found.best.emplace_back(distance, city);
    std::ranges::push_heap(found.best);
  }
}

std::vector<City> CityIndex::nearest(City from, std::size_t count, int quadrant) const {
  Gathering found{from, count, quadrant, {}};
  found.best.reserve(std::min(count, size()));
  if (count > 0 && (quadrant < 0 || !positions_.empty())) gather(0, found);
  std::ranges::sort(found.best);
  std::vector<City> cities;
  cities.reserve(found.best.size());
  for (const auto& entry : found.best) cities.push_back(entry.second);
  return cities;
}

City CityIndex::nearest(City from) const {
  Search found{from};
  search(0, -std::numeric_limits<double>::infinity(), found);
  return found.best;
}

}  // namespace tourney::workers::tsp
