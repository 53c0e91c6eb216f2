#include <algorithm>
#include <limits>
#include <memory>
#include <optional>

#include "workers/tsp/solvers/rollout/completion.hpp"
#include "workers/tsp/solvers/rollout/step_search.hpp"

namespace tourney::workers::tsp {
namespace {

class MendingSearch : public StepSearch {
 public:
  MendingSearch(const Cities& cities, const Crew& crew)
      : size_(cities.size()),
        crew_(crew),
        table_(cities, crew.team, crew.stop),
        completions_(size_) {}

  Choice operator()(const PartialTour& tour, Length /*known*/) override {
    table_.narrow(tour, false);
    const City here = tour.visited.back();
    if (tour.visited.size() == 1) {
      std::ranges::copy_if(tour.remaining, std::back_inserter(own_),
                           [&](City city) { return crew_.owns(city); });
    }
    std::erase(own_, here);
    std::vector<Lead> leads(crew_.team.size());
    crew_.team.for_each(own_.size(), 4, [&](std::size_t index, int member) {
      if (crew_.stop.load(std::memory_order_relaxed)) return;
      const City city = own_[index];
      std::optional<Completion>& completion = completions_[city];
      if (completion) {
        completion->remove(here);
      } else {
        completion.emplace(table_, size_, tour.visited.front()).build(city, tour.remaining);
      }
      auto& best = leads[member].best;
      best = std::min(best, {table_.excess(here, city) + completion->excess(), city});
    });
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
  Crew crew_;
  ArcTable table_;
  /// The candidates that this process keeps, from the first step to the last.
  std::vector<City> own_;
  std::vector<std::optional<Completion>> completions_;
};

}  // namespace

std::unique_ptr<StepSearch> mending_search(const Cities& cities, const Crew& crew) {
  return std::make_unique<MendingSearch>(cities, crew);
}

}  // namespace tourney::workers::tsp
