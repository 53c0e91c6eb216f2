#include "workers/tsp/solvers/local_search/evolution/alternating_cycles.hpp"

#include <algorithm>

// These are the AB-cycles of Nagata and Kobayashi (2013). A random walk takes an edge of each tour
// in turn. A city has as many open edges of one tour as of the other, so the walk can always go on,
// and whenever it closes a cycle of even length, that is cut off.

namespace tourney::workers::tsp {

void AlternatingCycles::start(const LinkedTour& receiver, const LinkedTour& donor, City first) {
  tours_ = {&receiver, &donor};
  ++pair_;
  first_ = first;
  searched_ = 0;
  path_.clear();
}

AlternatingCycles::Visit& AlternatingCycles::visit(City city) {
  Visit& found = visits_[city];
  if (found.pair == pair_) return found;
  found.pair = pair_;
  found.index = {-1, -1};
  for (const int side : {0, 1}) {
    const Links& own = tours_[side]->links(city);
    const Links& other = tours_[1 - side]->links(city);
    const int first_shared = has(other, own[0]) ? 1 : 0;
    found.open[side] = {own[first_shared], own[1]};
    found.count[side] = 2 - first_shared - (has(other, own[1]) ? 1 : 0);
  }
  return found;
}

bool AlternatingCycles::start_path() {
  const int size = tours_[0]->size();
  const auto same = [](const Links& a, const Links& b) {
    return a[0] + a[1] == b[0] + b[1] && has(a, b[0]);
  };
  while (searched_ < size) {
    const City begin = (first_ + searched_) % size;
    const City end = begin < first_ ? first_ : size;
    City city = begin;
    while (city < end && same(tours_[0]->links(city), tours_[1]->links(city))) ++city;
    searched_ += city - begin;
    if (city == end) continue;
    if (Visit& start = visit(city); start.count[0] > 0) {
      start.index[0] = 0;
      path_ = {city};
      return true;
    }
    ++searched_;
  }
  return false;
}

std::span<const City> AlternatingCycles::next(Random& random) {
  if (path_.size() < 2 && !start_path()) return {};
  for (;;) {
    const std::size_t side = (path_.size() - 1) % 2;
    const City from = path_.back();
    const auto close = [side](Visit& end, City other) {
      end.open[side][0] = end.open[side][end.open[side][0] == other ? 1 : 0];
      --end.count[side];
    };
    Visit& here = visits_[from];
    const City to = here.open[side][random.below(here.count[side])];
    Visit& there = visit(to);
    close(here, to);
    close(there, from);
    const int earlier = there.index[1 - side];
    if (earlier < 0) {
      there.index[1 - side] = static_cast<int>(path_.size());
      path_.push_back(to);
      continue;
    }
    // If the donor's edge comes first, the cycle is given from its second city.
    path_.push_back(to);
    cycle_.assign(path_.begin() + earlier + earlier % 2, path_.end() - 1 + earlier % 2);
    path_.pop_back();
    // A path that is back at its start is given up, so that the city is free for another.
    for (const int kept = earlier == 0 ? 0 : earlier + 1; std::ssize(path_) > kept;
         path_.pop_back()) {
      visits_[path_.back()].index[(path_.size() - 1) % 2] = -1;
    }
    return cycle_;
  }
}

}  // namespace tourney::workers::tsp
