#include "workers/tsp/city_index.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace tourney::tsp {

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

void CityIndex::build(std::size_t index, int first, int last) {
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
    std::for_each(begin, end, [&](City city) { leaf_of_[city] = index; });
  } else {
    const int middle = std::midpoint(first, last);
    std::ranges::nth_element(begin, order_.begin() + middle, end, {},
                             [&](City city) { return std::pair(positions_[city][widest], city); });
    build(2 * index + 1, first, middle);
    build(2 * index + 2, middle, last);
  }
  boxes_.resize(std::max(boxes_.size(), index + 1));
  boxes_[index] = box;
  boxes_[index].lowest = lowest_in(index);
}

City CityIndex::lowest_in(std::size_t index) const {
  const Box& box = boxes_[index];
  if (!box.leaf) return std::min(boxes_[2 * index + 1].lowest, boxes_[2 * index + 2].lowest);
  City lowest = no_city;
  for (int place = box.first; place < box.last; ++place) {
    if (contains(order_[place])) lowest = std::min(lowest, order_[place]);
  }
  return lowest;
}

void CityIndex::remove(City city) {
  present_[city] = 0;
  for (std::size_t index = leaf_of_[city]; boxes_[index].lowest == city; index = (index - 1) / 2) {
    boxes_[index].lowest = lowest_in(index);
    if (index == 0) break;
  }
}

double CityIndex::least_distance(const Point& from, const Box& box) const {
  Point gap{};
  for (std::size_t axis = 0; axis < gap.size(); ++axis) {
    gap[axis] = std::max({0.0, box.low[axis] - from[axis], from[axis] - box.high[axis]});
  }
  return cities_->least_distance(gap);
}

void CityIndex::search(std::size_t index, double bound, Search& found) const {
  const Box& box = boxes_[index];
  if (box.lowest == no_city || !found.improved_by(bound, box.lowest)) return;
  if (box.leaf) {
    for (int place = box.first; place < box.last; ++place) {
      const City city = order_[place];
      if (!contains(city) || city == found.from) continue;
      const Distance distance = cities_->distance(found.from, city);
      if (found.improved_by(distance, city))
        found = {found.from, city, static_cast<double>(distance)};
    }
    return;
  }
  const auto rank = [&](std::size_t child) {
    return std::tuple(least_distance(positions_[found.from], boxes_[child]), boxes_[child].lowest,
                      child);
  };
  auto near = rank(2 * index + 1);
  auto far = rank(2 * index + 2);
  if (far < near) std::swap(near, far);
  search(std::get<2>(near), std::get<0>(near), found);
  search(std::get<2>(far), std::get<0>(far), found);
}

City CityIndex::nearest(City from) const {
  Search found{from};
  search(0, -std::numeric_limits<double>::infinity(), found);
  return found.best;
}

}  // namespace tourney::tsp
