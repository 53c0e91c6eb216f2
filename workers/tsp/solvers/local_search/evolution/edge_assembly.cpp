#include "workers/tsp/solvers/local_search/evolution/edge_assembly.hpp"

#include <algorithm>
#include <bit>
#include <utility>

// Edge assembly crossover (EAX) with a single cycle for each child, after Nagata and Kobayashi
// (2013). The smallest subtour is joined to another by the cheapest exchange of two edges, until
// one is left. Unlike the original, it gives a child up as soon as it is no shorter than its
// parent, and searches a long segment only near its ends. So the cost of a child does not grow with
// the instance.

namespace tourney::workers::tsp {

void EdgeAssembly::replace(City city, City old_link, City new_link) {
  if (change_of_[city] == unchanged) {
    change_of_[city] = static_cast<int>(child_.changes.size());
    child_.changes.push_back({city, parent_->links(city)});
  }
  Links& changed = child_.changes[change_of_[city]].links;
  changed[changed[0] == old_link ? 0 : 1] = new_link;
}

int EdgeAssembly::subtour_of(City city) {
  // This binary search has no branches, which the processor could not predict.
  const int position = parent_->position(city);
  int segment = 0;
  for (auto count = static_cast<int>(segments_.size()); count > 1; count -= count / 2) {
    segment += segments_[segment + count / 2 - 1].last < position ? count / 2 : 0;
  }
  return subtour_at(segments_[segment].last < position ? 0 : segment);
}

int EdgeAssembly::subtour_at(int segment) {
  while (segments_[segment].leader != segment) {
    segment = segments_[segment].leader = segments_[segments_[segment].leader].leader;
  }
  return segment;
}

void EdgeAssembly::unite(City a, City b) {
  const int kept = subtour_of(a);
  const int ended = subtour_of(b);
  if (kept == ended) return;
  segments_[ended].leader = kept;
  segments_[kept].subtour_size += std::exchange(segments_[ended].subtour_size, 0);
  std::swap(segments_[kept].next, segments_[ended].next);
  --subtours_;
}

void EdgeAssembly::cut_into_subtours(std::span<const City> cycle) {
  segments_.clear();
  for (std::size_t index = 0; index < cycle.size(); index += 2) {
    segments_.push_back({parent_->position(cycle[index], cycle[index + 1])});
  }
  std::ranges::sort(segments_, {}, &Segment::last);
  subtours_ = 0;
  int before = segments_.back().last - parent_->size();
  for (Segment& segment : segments_) {
    segment.subtour_size = segment.size = segment.last - std::exchange(before, segment.last);
    segment.leader = segment.next = subtours_++;
  }
  City previous = cycle.back();
  for (std::size_t index = 0; index < cycle.size(); index += 2) {
    replace(cycle[index], cycle[index + 1], previous);
    replace(cycle[index + 1], cycle[index], cycle[index + 2 == cycle.size() ? 0 : index + 2]);
    unite(previous, cycle[index]);
    previous = cycle[index + 1];
  }
}

void EdgeAssembly::mark(int subtour, char inside) {
  int index = subtour;
  do {
    const Segment& segment = segments_[index];
    const int run = std::min(segment.size, segment.last + 1);
    std::fill_n(inside_.begin() + segment.last + 1 - run, run, inside);
    std::fill(inside_.end() - (segment.size - run), inside_.end(), inside);
    index = segment.next;
  } while (index != subtour);
}

void EdgeAssembly::try_joins(City a, Join& best) const {
  const std::span<const Neighbour> near = neighbours_.of(a);
  // Bit i tells whether neighbour i lies in another subtour. For most cities, none does.
  unsigned outside = 0;
  for (std::size_t index = 0; index < near.size(); ++index) {
    outside |= (inside_[parent_->position(near[index].city)] ^ 1U) << index;
  }
  if (outside == 0) return;
  const Links& own = links(a);
  const std::array<std::int64_t, 2> removed{cities_.distance(a, own[0]),
                                            cities_.distance(a, own[1])};
  for (; outside != 0; outside &= outside - 1) {
    const auto [c, added] = near[std::countr_zero(outside)];
    // Farther neighbours pay only if they have a long edge to lose, which is rare.
    if (added - std::max(removed[0], removed[1]) >= best.cost) break;
    for (const City d : links(c)) {
      const std::int64_t opened = std::int64_t{added} - cities_.distance(c, d);
      for (const int side : {0, 1}) {
        const std::int64_t cost = opened - removed[side] + cities_.distance(own[side], d);
        if (cost < best.cost) best = {cost, a, own[side], c, d};
      }
    }
  }
}

EdgeAssembly::Join EdgeAssembly::cheapest_join(int subtour, int reach) {
  Join best{child_.gain};
  mark(subtour, 1);
  int index = subtour;
  do {
    const Segment& segment = segments_[index];
    for (int from_end = 0; from_end < segment.size; ++from_end) {
      if (from_end == reach) from_end = std::max(from_end, segment.size - reach);
      const int position = segment.last - from_end;
      try_joins(parent_->order()[position < 0 ? position + parent_->size() : position], best);
    }
    index = segment.next;
  } while (index != subtour);
  mark(subtour, 0);
  return best;
}

const Child* EdgeAssembly::assemble(const LinkedTour& parent, std::span<const City> cycle,
                                    int reach) {
  parent_ = &parent;
  for (const Relink& change : child_.changes) change_of_[change.city] = unchanged;
  child_.changes.clear();
  child_.gain = 0;
  City previous = cycle.back();
  for (std::size_t index = 0; index < cycle.size(); index += 2) {
    child_.gain += cities_.distance(cycle[index], cycle[index + 1]);
    child_.gain -= cities_.distance(std::exchange(previous, cycle[index + 1]), cycle[index]);
  }
  if (child_.gain <= 0) return nullptr;
  cut_into_subtours(cycle);
  while (subtours_ > 1) {
    const auto smallest = std::ranges::min_element(segments_, {}, [&](const Segment& segment) {
      return segment.subtour_size == 0 ? parent.size() : segment.subtour_size;
    });
    const auto [cost, a, b, c, d] = cheapest_join(smallest->leader, reach);
    if (cost >= child_.gain) return nullptr;
    child_.gain -= cost;
    replace(a, b, c);
    replace(b, a, d);
    replace(c, d, a);
    replace(d, c, b);
    unite(a, c);
  }
  return &child_;
}

}  // namespace tourney::workers::tsp
