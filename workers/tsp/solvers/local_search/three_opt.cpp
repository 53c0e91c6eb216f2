#include "workers/tsp/solvers/local_search/three_opt.hpp"

#include <algorithm>
#include <array>
#include <utility>

// 3-opt (Lin, 1965), with the gain criterion and the notation of Lin and Kernighan (1973). A move
// is built one edge at a time from neighbour lists, and is dropped as soon as its partial gain is
// not positive. A city is tried again only after one of its edges has changed ("don't-look bits").

namespace tourney::workers::tsp {
namespace {

/// A try is so quick that reading the clock after each would slow the search.
constexpr int tries_per_clock_check = 256;

/// A kick on short paths is quick to repair. One in so many is long, to reach beyond a cluster.
constexpr int max_kicked_path = 30;
constexpr std::size_t long_kick_odds = 8;
constexpr int max_long_kicked_path = 300;

}  // namespace

ThreeOpt::ThreeOpt(const SearchGraph& graph, Tour tour)
    : cities_(graph.cities()),
      neighbours_(graph.neighbours()),
      tour_(tour),
      active_(tour.begin(), tour.end()),
      is_active_(tour.size(), 1) {}

std::int64_t ThreeOpt::descend(const Schedule& schedule) {
  std::int64_t gain = 0;
  for (int tries = 1;
       !active_.empty() && (tries % tries_per_clock_check != 0 || !schedule.out_of_time());
       ++tries) {
    gain += improve_next();
  }
  return gain;
}

void ThreeOpt::wake(std::initializer_list<City> cities) {
  for (const City city : cities) {
    if (std::exchange(is_active_[city], 1) == 0) active_.push_back(city);
  }
}

void ThreeOpt::two_opt(City a, City b, City c, City d) {
  if (tour_.step(a) == b) {
    tour_.reverse(b, c);
  } else {
    tour_.reverse(a, d);
  }
}

std::int64_t ThreeOpt::improve_next() {
  const City city = active_.front();
  active_.pop_front();
  is_active_[city] = 0;
  // Going backwards, every new edge leaves the city whose list it comes from.
  const std::int64_t gain = improve(tour_.step(city), true);
  return gain > 0 || !cities_.symmetric() ? gain : improve(tour_.step(city, true), false);
}

std::int64_t ThreeOpt::improve(City t1, bool back) {
  const City t2 = tour_.step(t1, back);
  const std::int64_t removed = distance(t2, t1);
  for (const auto& [t3, added] : neighbours_.of(t2)) {
    if (added >= removed) break;
    if (t3 == tour_.step(t2, back)) {
      if (cities_.symmetric()) continue;
    } else if (cities_.symmetric()) {
      const City t4 = tour_.step(t3, !back);
      if (const std::int64_t gain =
              extend_two_opt({t1, t2, t3, t4}, removed - added + distance(t4, t3), back);
          gain > 0) {
        return gain;
      }
    }
    const City t4 = tour_.step(t3, back);
    if (const std::int64_t gain =
            open_subtour({t1, t2, t3, t4}, removed - added + distance(t4, t3), back);
        gain > 0) {
      return gain;
    }
  }
  return 0;
}

/// With t4 before t3, closing at once is a 2-opt move, and one more exchange a second one.
std::int64_t ThreeOpt::extend_two_opt(Exchange move, std::int64_t gain, bool back) {
  const auto [t1, t2, t3, t4] = move;
  if (const std::int64_t closed = gain - distance(t4, t1); closed > 0) {
    two_opt(t1, t2, t4, t3);
    wake({t1, t2, t3, t4});
    return closed;
  }
  for (const auto& [t5, added] : neighbours_.of(t4)) {
    if (added >= gain) break;
    if (t5 == t3 || t5 == t1) continue;
    const City t6 = tour_.step(t5, tour_.between(t2, t5, t4, back) == back);
    const std::int64_t closed = gain - added + distance(t6, t5) - distance(t6, t1);
    if (closed <= 0 || t6 == t4) continue;
    two_opt(t1, t2, t4, t3);
    two_opt(t1, t4, t6, t5);
    wake({t1, t2, t3, t4, t5, t6});
    return closed;
  }
  return 0;
}

/// With t4 after t3, the path from t2 to t3 has become a cycle, which the third edge must open.
std::int64_t ThreeOpt::open_subtour(Exchange move, std::int64_t gain, bool back) {
  const auto [t1, t2, t3, t4] = move;
  for (const auto& [t5, added] : neighbours_.of(t4)) {
    if (added >= gain) break;
    if (t5 == t3 || !tour_.between(t2, t5, t3, back)) continue;
    City t6 = tour_.step(t5, back);
    std::int64_t closed = gain - added + distance(t6, t5) - distance(t6, t1);
    if (closed > 0) {
      // The paths t2..t5 and t6..t3 change places, each keeping its direction.
      for (const auto& [first, last] : {std::pair(t2, t5), std::pair(t6, t3), std::pair(t5, t6)}) {
        tour_.reverse(back ? last : first, back ? first : last);
      }
    } else if (cities_.symmetric() && t5 != t2) {
      t6 = tour_.step(t5, !back);
      closed = gain - added + distance(t6, t5) - distance(t6, t1);
      if (closed <= 0) continue;
      for (const auto& [first, last] : {std::pair(t2, t6), std::pair(t5, t3)})
        tour_.reverse(back ? last : first, back ? first : last);
    } else {
      continue;
    }
    wake({t1, t2, t3, t4, t5, t6});
    return closed;
  }
  return 0;
}

std::int64_t ThreeOpt::kick(Region region, Random& random) {
  const std::size_t longest =
      std::clamp((cities_.size() - 1) / 3, 1,
                 random.below(long_kick_odds) == 0 ? max_long_kicked_path : max_kicked_path);
  std::array<std::pair<City, City>, 3> paths;
  const auto before = region.first + static_cast<City>(random.below(region.count));
  City last = before;
  for (auto& path : paths) {
    path.first = last = tour_.step(last);
    for (std::size_t more = random.below(longest); more > 0; --more) last = tour_.step(last);
    path.second = last;
  }
  const City after = tour_.step(last);
  const auto& [a, b, c] = paths;
  const std::int64_t cost = distance(before, c.first) + distance(c.second, b.first) +
                            distance(b.second, a.first) + distance(a.second, after) -
                            distance(before, a.first) - distance(a.second, b.first) -
                            distance(b.second, c.first) - distance(c.second, after);
  tour_.reverse(a.first, c.second);
  for (const auto& path : paths) tour_.reverse(path.second, path.first);
  wake({before, a.first, a.second, b.first, b.second, c.first, c.second, after});
  return cost;
}

}  // namespace tourney::workers::tsp
