#include "workers/tsp/solvers/unvisited.hpp"

#include <algorithm>

namespace tourney::workers::tsp {

std::vector<City> Unvisited::nearest(City from, std::size_t max_count) const {
  std::vector<City> found;
  if (max_count >= count_) {
    for (City city = 0; city < std::ssize(present_); ++city) {
      if (present_[city] != 0) found.push_back(city);
    }
    return found;
  }
  if (index_) found = index_->nearest(from, max_count);
  for (const Neighbour* next = index_ ? nullptr : lists_->of(from).data();
       next != nullptr && found.size() < max_count; ++next) {
    if (present_[next->city] != 0) found.push_back(next->city);
  }
  std::ranges::sort(found);
  return found;
}

}  // namespace tourney::workers::tsp
