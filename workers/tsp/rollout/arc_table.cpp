#include "workers/tsp/rollout/arc_table.hpp"

#include <algorithm>
#include <limits>

namespace tourney::tsp {

ArcTable::ArcTable(const Cities& cities, Team& team, const std::atomic<bool>& stop)
    : team_(team),
      size_(cities.size()),
      // Only the first arcs of each row are hot; at an odd multiple of the cache line apart, they
      // spread over all cache sets.
      stride_(((size_ + 7) / 8 | 1) * 8),
      distances_(new Distance[size_ * size_]),
      arcs_(new Arc[size_ * stride_]),
      entering_(size_),
      leaving_(size_) {
  team_.for_each(size_, 2, [&](std::size_t index, int) {
    if (stop) return;
    const auto from = static_cast<City>(index);
    std::vector<std::int64_t> keys;
    keys.reserve(size_);
    for (City to = 0; to < cities.size(); ++to) {
      const Distance distance = distances_[from * size_ + to] = cities.distance(from, to);
      if (to != from) keys.push_back(std::int64_t{distance} * 0x10000 + to);
    }
    std::ranges::sort(keys);
    Arc* arc = &arcs_[from * stride_];
    for (const std::int64_t key : keys) *arc++ = {static_cast<ShortCity>(key & 0xFFFF), 0};
  });
}

void ArcTable::price(const PartialTour& tour) {
  const std::vector<City>& remaining = tour.remaining;
  std::vector<City> targets = remaining;
  targets.push_back(tour.visited.front());
  std::vector<City> sources = remaining;
  sources.push_back(tour.visited.back());
  team_.for_each(targets.size(), 32, [&](std::size_t index, int) {
    const City to = targets[index];
    Distance least = std::numeric_limits<Distance>::max();
    for (const City from : sources) {
      if (from != to) least = std::min(least, distances_[from * size_ + to]);
    }
    entering_[to] = least;
  });
  team_.for_each(sources.size(), 32, [&](std::size_t index, int) {
    const City from = sources[index];
    Excess least = std::numeric_limits<Excess>::max();
    for (const City to : targets) {
      if (from != to) least = std::min(least, distances_[from * size_ + to] - entering_[to]);
    }
    leaving_[from] = least;
  });
}

void ArcTable::narrow(const PartialTour& tour, bool reprice) {
  const std::size_t left = tour.remaining.size();
  const bool first = listed_ == 0;
  if (!first && 4 * left > 3 * listed_) return;
  if (first || reprice) price(tour);
  std::vector<char> remains(size_);
  for (const City city : tour.remaining) remains[city] = 1;
  team_.for_each(left, 16, [&](std::size_t index, int) {
    const City from = tour.remaining[index];
    Arc* const row = &arcs_[from * stride_];
    for (std::size_t read = 0, kept = 0; kept + 1 < left; ++read) {
      const ShortCity to = row[read].to;
      row[kept] = {to, static_cast<std::uint32_t>(excess(from, to))};
      kept += remains[to];
    }
  });
  listed_ = left;
}

Length ArcTable::base_length(const PartialTour& tour) const {
  std::int64_t length =
      tour.length.value + leaving_[tour.visited.back()] + entering_[tour.visited.front()];
  for (const City city : tour.remaining) length += entering_[city] + leaving_[city];
  return {length};
}

}  // namespace tourney::tsp
