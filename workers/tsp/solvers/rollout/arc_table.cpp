#include "workers/tsp/solvers/rollout/arc_table.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <span>

namespace tourney::workers::tsp {

namespace {

/// An arc takes 8 bytes, and a cache line 64.
constexpr std::size_t arcs_per_cache_line = 8;

/// A thread takes this many rows at a time: the less work a row is, the more it takes.
constexpr std::size_t sorting_grain = 2;
constexpr std::size_t narrowing_grain = 16;
constexpr std::size_t pricing_grain = 32;

/// Sorts by a stable radix sort. Every process of a spread rollout sorts all rows, and a comparison
/// sort would take a tenth of the whole run.
void sort_by_excess(std::vector<Arc>& arcs) {
  std::uint32_t differing = 0;
  for (const Arc& arc : arcs) differing |= arc.excess ^ arcs.front().excess;
  std::vector<Arc> sorted(arcs.size());
  for (unsigned shift = 0; shift < 32 && differing >> shift != 0; shift += 8) {
    std::array<std::uint16_t, 257> starts{};
    for (const Arc& arc : arcs) ++starts[(arc.excess >> shift & 0xFF) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const Arc& arc : arcs) sorted[starts[arc.excess >> shift & 0xFF]++] = arc;
    arcs.swap(sorted);
  }
}

}  // namespace

ArcTable::ArcTable(const Cities& cities, Team& team, const std::atomic<bool>& stop)
    : team_(team),
      size_(cities.size()),
      // Only the first arcs of each row are hot; at an odd multiple of the cache line apart, they
      // spread over all cache sets.
      stride_(((size_ + arcs_per_cache_line - 1) / arcs_per_cache_line | 1) * arcs_per_cache_line),
      distances_(new Distance[size_ * size_]),
      arcs_(new Arc[size_ * stride_]),
      entering_(size_),
      leaving_(size_) {
  team_.for_each(size_, sorting_grain, [&](std::size_t index, int) {
    if (stop) return;
    const auto from = static_cast<City>(index);
    // The distances stand in for the excesses, raised so that none is negative.
    std::vector<Arc> arcs;
    arcs.reserve(size_);
    const std::int64_t floor = cities.has_coordinates() ? 0 : std::numeric_limits<Distance>::min();
    for (City to = 0; to < cities.size(); ++to) {
      const Distance distance = distances_[from * size_ + to] = cities.distance(from, to);
      if (to != from) {
        arcs.push_back({static_cast<ShortCity>(to), static_cast<std::uint32_t>(distance - floor)});
      }
    }
    sort_by_excess(arcs);
    std::ranges::copy(arcs, &arcs_[from * stride_]);
  });
}

void ArcTable::price(const PartialTour& tour) {
  const std::vector<City>& remaining = tour.remaining;
  std::vector<City> targets = remaining;
  targets.push_back(tour.visited.front());
  std::vector<City> sources = remaining;
  sources.push_back(tour.visited.back());
  // The table is read row by row, a stretch of columns at a time, as it lies in memory.
  constexpr std::size_t stretch = 64;
  team_.for_each((targets.size() + stretch - 1) / stretch, 1, [&](std::size_t index, int) {
    const auto part = std::span(targets).subspan(
        index * stretch, std::min(stretch, targets.size() - index * stretch));
    std::array<Distance, stretch> cheapest{};
    cheapest.fill(std::numeric_limits<Distance>::max());
    for (const City from : sources) {
      for (std::size_t column = 0; column < part.size(); ++column) {
        if (from != part[column]) {
          cheapest[column] = std::min(cheapest[column], distances_[from * size_ + part[column]]);
        }
      }
    }
    for (std::size_t column = 0; column < part.size(); ++column)
      entering_[part[column]] = cheapest[column];
  });
  team_.for_each(sources.size(), pricing_grain, [&](std::size_t index, int) {
    const City from = sources[index];
    Excess cheapest = std::numeric_limits<Excess>::max();
    for (const City to : targets) {
      if (from != to) cheapest = std::min(cheapest, distances_[from * size_ + to] - entering_[to]);
    }
    leaving_[from] = cheapest;
  });
}

void ArcTable::narrow(const PartialTour& tour, bool reprice) {
  const std::size_t left = tour.remaining.size();
  const bool first = listed_ == 0;
  // Narrowing reads every row, so it waits until a quarter of the listed cities are visited.
  if (!first && 4 * left > 3 * listed_) return;
  if (first || reprice) price(tour);
  std::vector<char> remains(size_);
  for (const City city : tour.remaining) remains[city] = 1;
  team_.for_each(left, narrowing_grain, [&](std::size_t index, int) {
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

}  // namespace tourney::workers::tsp
