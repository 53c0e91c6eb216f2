#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/partitioner.h>

#include <algorithm>
#include <limits>
#include <memory>
#include <optional>

#include "workers/tsp/rollout/completion.hpp"
#include "workers/tsp/rollout/step_search.hpp"

namespace tourney::tsp {
namespace {

class MendingSearch : public StepSearch {
 public:
  MendingSearch(const Cities& cities, const std::atomic<bool>& stop)
      : size_(cities.size()), table_(cities, stop), candidates_(size_) {}

  Choice best(const PartialTour& tour, Length /*bound*/, const std::atomic<bool>& stop) override {
    table_.narrow(tour, false);
    const City here = tour.visited.back();
    candidates_[here].reset();
    std::vector<Excess> totals(tour.remaining.size(), unknown);
    const auto update = [&](std::size_t index) {
      if (stop.load(std::memory_order_relaxed)) return;
      const City city = tour.remaining[index];
      std::optional<Completion>& completion = candidates_[city];
      if (completion) {
        completion->remove(here);
      } else {
        completion.emplace(table_, size_, tour.visited.front()).build(city, tour.remaining);
      }
      totals[index] = table_.excess(here, city) + completion->excess();
    };
    // A static share keeps each completion in the cache of the core that mended it last.
    tbb::parallel_for(std::size_t{0}, totals.size(), update, tbb::static_partitioner());
    const auto least = std::ranges::min_element(totals);
    if (*least == unknown) return {};
    return {{table_.base_length(tour).value + *least}, {tour.remaining[least - totals.begin()]}};
  }

 private:
  static constexpr Excess unknown = std::numeric_limits<Excess>::max();
  int size_;
  ArcTable table_;
  std::vector<std::optional<Completion>> candidates_;
};

}  // namespace

std::unique_ptr<StepSearch> mending_search(const Cities& cities, const std::atomic<bool>& stop) {
  return std::make_unique<MendingSearch>(cities, stop);
}

}  // namespace tourney::tsp
