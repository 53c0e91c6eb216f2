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
  MendingSearch(const Cities& cities, Team& team, const std::atomic<bool>& stop)
      : size_(cities.size()), team_(team), table_(cities, team, stop), candidates_(size_) {}

  Choice best(const PartialTour& tour, Length /*bound*/, const std::atomic<bool>& stop) override {
    table_.narrow(tour, false);
    const City here = tour.visited.back();
    std::vector<Lead> leads(team_.size());
    const auto update = [&](std::size_t index, int member) {
      if (stop.load(std::memory_order_relaxed)) return;
      const City city = tour.remaining[index];
      std::optional<Completion>& completion = candidates_[city];
      if (completion) {
        completion->remove(here);
      } else {
        completion.emplace(table_, size_, tour.visited.front()).build(city, tour.remaining);
      }
      auto& best = leads[member].best;
      best = std::min(best, {table_.excess(here, city) + completion->excess(), city});
    };
    team_.for_each(tour.remaining.size(), 4, update);
    const auto [excess, city] = std::ranges::min(leads, {}, &Lead::best).best;
    if (excess == unknown) return {};
    return {{table_.base_length(tour).value + excess}, {city}};
  }

 private:
  static constexpr Excess unknown = std::numeric_limits<Excess>::max();
  /// The best candidate that one member has seen, on a cache line of its own.
  struct alignas(128) Lead {
    std::pair<Excess, City> best{unknown, 0};
  };

  int size_;
  Team& team_;
  ArcTable table_;
  std::vector<std::optional<Completion>> candidates_;
};

}  // namespace

std::unique_ptr<StepSearch> mending_search(const Cities& cities, Team& team,
                                           const std::atomic<bool>& stop) {
  return std::make_unique<MendingSearch>(cities, team, stop);
}

}  // namespace tourney::tsp
